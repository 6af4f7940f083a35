"""Collapse (theta-subsumption) and what is built on it. The engine is prolog/hypolog/collapse.pl."""
