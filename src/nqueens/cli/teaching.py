"""What `trace`, `stats` and `draw` share."""

import click

first_option = click.option("--first", is_flag=True, help="Stop at the first solution.")


def write_document(path: str, text: str) -> None:
    """Write a finished page or picture to a file, or to standard output for `-`."""
    with click.open_file(path, "wb") as file:
        file.write(text.encode())
