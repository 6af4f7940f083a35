"""Learning recursive functions: a machine, spaces of programs, learners and an adversary."""
