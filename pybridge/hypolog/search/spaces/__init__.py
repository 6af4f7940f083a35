"""Version spaces (Kelly, sections 3, 5, 7 and 8): one core, and a module per hypothesis language."""
