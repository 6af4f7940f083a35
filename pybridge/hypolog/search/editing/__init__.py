"""Editing by example (Nix, 1985): a pattern for the lines, and a replacement."""
