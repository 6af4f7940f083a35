"""Tests hypotheses against evidence, and orders them.

A definition is compiled to goals (goals.py) and evaluated in three-valued logic (evaluation.py).
What that leaves open is grounded lazily for a SAT solver (grounding.py, refuter.py).
"""
