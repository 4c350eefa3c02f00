"""The flags that choose a model."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textent.builtin import ModelChoice


def add_model_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="best (the default), hybrid (smaller and faster), rules (proofs alone, with no neural model), "
        "or the folder of a run or a saved model",
    )
    parser.add_argument("--language", metavar="CODE", help="such as de or it (default: en)")


def model_choice(args: Namespace) -> "ModelChoice":
    from textent.builtin import ModelChoice

    return ModelChoice(args.model, args.language)
