"""`python -m weakner`."""

from weakner.cli import main

main()
