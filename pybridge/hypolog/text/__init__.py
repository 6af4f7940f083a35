"""Stage 1: source text, its syntax and its terms."""
