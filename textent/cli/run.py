"""`textent run`: the Hydra application."""

from collections.abc import Sequence


def run(arguments: Sequence[str]) -> None:
    from textent.app.launch import launch

    launch(arguments)
