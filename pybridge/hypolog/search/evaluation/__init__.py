"""Runs saved programs: scores, cross-validation, explanations, predictions and exports."""
