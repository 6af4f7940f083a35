"""Stage 3: the learners and solvers."""
