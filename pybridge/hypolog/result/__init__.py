"""Stage 4: what a search found, as immutable values."""
