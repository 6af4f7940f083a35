import click


@click.command("completion", short_help="Print the script that completes hypolog's words in a shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the script that makes the shell complete commands, options and file names.

    Save it, and source it from ~/.bashrc (bash 4.4 or later), from ~/.zshrc after compinit, or from
    fish's config.fish.

    \b
    Example:
      hypolog completion bash > ~/.hypolog.bash
    """
    from hypolog.cli.completion import script

    print(script(click.get_current_context().find_root().command, shell))
