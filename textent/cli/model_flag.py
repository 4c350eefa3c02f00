"""The flags that choose a model."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textent.builtin import ModelChoice


def add_model_flag(parser: ArgumentParser, with_rules: bool = True) -> None:
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="best (the default), hybrid (smaller and faster), rules (proofs alone, with no neural model), "
        "the folder of a run or a saved model, or a run's id or a model's path in MLflow",
    )
    parser.add_argument("--language", metavar="CODE", help="the language, such as de or it (default: en)")
    parser.set_defaults(rules=None)
    if with_rules:
        parser.add_argument(
            "--rules",
            metavar="FILE",
            action="append",
            help="add a rule file to the model, with no training; may be repeated",
        )


def model_choice(args: Namespace) -> "ModelChoice":
    from textent.app.tracked_models import model_source
    from textent.builtin import ModelChoice

    return ModelChoice(args.model and model_source(args.model), args.language, tuple(args.rules or ()))
