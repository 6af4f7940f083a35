"""The search for the shortest description, when no program need fit every example."""
