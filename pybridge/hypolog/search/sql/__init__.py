"""A program without recursion as a SQLite query."""
