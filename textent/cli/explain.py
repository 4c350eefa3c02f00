"""`textent explain`: one verdict, with the edits behind it."""

import sys
from argparse import ArgumentParser, Namespace

from textent.cli.model_flag import add_model_flag, model_choice
from textent.errors import DataError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="T", help="the text, or - to read it from standard input")
    parser.add_argument(
        "hypothesis", metavar="H", help="the hypothesis; each of its sentences gets a verdict too"
    )
    add_model_flag(parser)
    parser.add_argument("--json", action="store_true", help="print the explanation as data")


def run(args: Namespace) -> None:
    from textent.pairs import Pair
    from textent.reports.explanation import explain_by_sentence, explanation_data

    pair = Pair(
        _piped_text() if args.text == "-" else _decoded(args.text, "T"), _decoded(args.hypothesis, "H")
    )
    model = model_choice(args).load()
    (prediction,) = model.explain([pair])
    by_sentence = explain_by_sentence(model, prediction)
    if args.json:
        from textent.reports.rows import indented_json

        sys.stdout.buffer.write(indented_json(explanation_data(prediction, by_sentence)))
    else:
        from rich.console import Console

        from textent.reports.explanation_terminal import explanation_text, print_explanation

        if (console := Console()).is_terminal:
            print_explanation(console, prediction, by_sentence)
        else:
            print(explanation_text(prediction, by_sentence))


def _piped_text() -> str:
    from textent.corpora.options import ReadOptions
    from textent.corpora.source import MAX_RECORD_CHARACTERS, open_source

    with open_source("-", ReadOptions()) as source, source.text() as stream:
        return stream.read(MAX_RECORD_CHARACTERS).strip()


def _decoded(argument: str, side: str) -> str:
    """Python hands on the bytes that it could not decode, as surrogates."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise DataError(
            f"{side} is not valid UTF-8. Convert it, or pipe the text in and give - as T."
        ) from None
    return argument
