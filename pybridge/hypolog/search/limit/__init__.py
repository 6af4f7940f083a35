"""Learners run on presentations, and what the runs show."""
