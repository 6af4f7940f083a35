import click


@click.command("completion", short_help="Print the script that completes hypolog's words in a shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the script that makes the shell complete commands, options and file names.

    \b
    Examples:
      eval "$(hypolog completion bash)"    # in ~/.bashrc; it needs bash 4.4
      eval "$(hypolog completion zsh)"     # in ~/.zshrc, after compinit
      hypolog completion fish > ~/.config/fish/completions/hypolog.fish
    """
    from hypolog.cli.completion import script

    print(script(click.get_current_context().find_root().command, shell))
