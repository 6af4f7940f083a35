"""The hypothesis languages. Each turns a declaration and its evidence into a `Problem`."""
