"""A module per command, each with a `command`. They import the stages late, so that --help is instant."""
