"""`python -m linclass` is the `linclass` command."""

from linclass.cli import main

main(prog_name="linclass")
