"""Stage 2: what is to be solved, whatever format it came in."""
