"""Learn logical definitions and string patterns from examples."""
