"""Mines a union of patterns from raw lines: mask, summarise, group, draft, and match."""
