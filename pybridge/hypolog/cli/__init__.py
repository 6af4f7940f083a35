"""The command line: it wires the stages together and holds no logic of its own."""
