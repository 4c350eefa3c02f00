"""`textent explain`: one verdict, with the edits behind it."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from textent.cli.model_flag import add_model_flag, model_choice
from textent.cli.text_arguments import decoded, piped_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="T", help="the text, or - to read it from standard input")
    parser.add_argument(
        "hypothesis", metavar="H", help="the hypothesis; each of its claims gets a verdict too"
    )
    add_model_flag(parser)
    parser.add_argument("--json", action="store_true", help="print the explanation as data")


def run(args: Namespace) -> None:
    from textent.annotation.spacy_parser import english_parser_loading
    from textent.pairs import Pair

    pair = Pair(piped_text() if args.text == "-" else decoded(args.text, "T"), decoded(args.hypothesis, "H"))
    parses_english = args.model in (None, "best", "hybrid", "rules") and args.language in (None, "en")
    with ExitStack() as stack:
        while_parsing = stack.enter_context(english_parser_loading()) if parses_english else []
        from textent.reports.explanation import explain_by_claim, explanation_data

        model = model_choice(args).load()
        while_parsing += [engine.load for engine in model.cascade.engines if hasattr(engine, "load")]
        (prediction,) = model.explain([pair])
        by_claim = explain_by_claim(model, prediction)
    if args.json:
        from textent.reports.rows import indented_json

        sys.stdout.buffer.write(indented_json(explanation_data(prediction, by_claim)))
    else:
        from rich.console import Console

        from textent.reports.explanation_terminal import explanation_text, print_explanation

        if (console := Console()).is_terminal:
            print_explanation(console, prediction, by_claim)
        else:
            print(explanation_text(prediction, by_claim))
