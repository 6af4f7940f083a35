"""Shapiro's model inference, with a person or a program as the oracle."""
