"""`python -m wormup_widget` is the `wormup` command."""

from .cli import main

if __name__ == "__main__":
    main()
