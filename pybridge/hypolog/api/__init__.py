"""What `import hypolog` offers. Like `cli`, it only turns what callers give into what the stages take."""
