"""Whose process this is."""

#: True in the command's, which exits after an error. It may leave behind a thread that it cannot stop.
is_disposable = False
