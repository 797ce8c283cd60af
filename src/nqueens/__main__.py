"""`python -m nqueens`."""

from nqueens.cli.main import main

main()
