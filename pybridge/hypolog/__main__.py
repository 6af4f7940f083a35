"""Where the command starts. It imports next to nothing, so that even an early Ctrl-C gets a plain message."""

import sys


def main() -> None:
    try:
        from hypolog.cli import main as cli

        cli.main()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
