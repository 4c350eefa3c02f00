"""The flag that chooses a model."""

from argparse import ArgumentParser


def add_model_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        metavar="DIR",
        help="a run's folder, a saved model, or hybrid (default: the built-in English model)",
    )
