"""`textent audit`: what is wrong with a data set, by pair id."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from textent.cli.reading_flags import add_reading_flags, options_from
from textent.errors import ResourceError
from textent.pairs import Pair
from textent.resources.user_files import user_path

if TYPE_CHECKING:
    from textent.neural.scorer import NeuralScorer

_NO_MODEL = "none"
_MANY_PAIRS = 2000

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", metavar="TRAIN", help="a file of pairs, or a named set such as rte3")
    parser.add_argument("test", metavar="TEST", nargs="?", help="a file of test pairs, or a named set")
    parser.add_argument(
        "--neural",
        metavar="MODEL",
        action="append",
        help=f"an NLI model that checks the labels: base, large, a name on the Hub, a folder, or {_NO_MODEL}; "
        "may be repeated (default: base and large)",
    )
    parser.add_argument("--language", metavar="CODE", default="en", help="the pairs' language (default: en)")
    parser.add_argument(
        "--show",
        metavar="N",
        type=int,
        default=10,
        help="how many findings of each kind to list (default: 10)",
    )
    parser.add_argument("--json", action="store_true", help="print every finding as JSON")
    add_reading_flags(parser)


def run(args: Namespace) -> None:
    from rich.console import Console

    from textent.evaluation.audit.findings import audit
    from textent.lexicon.language import language_for
    from textent.reports.audit import AuditPrinter
    from textent.reports.rows import indented_json

    language = language_for(args.language).code
    train = _pairs(args.train, "train", args)
    test = _pairs(args.test, "test", args) if args.test else None
    labelled = sum(pair.gold is not None for pair in (*train, *(test or ())))
    scorers = _scorers(args.neural, language) if labelled else []
    if scorers and labelled > _MANY_PAIRS:
        log.info("Checking %s labels with neural models. --neural none is much quicker.", f"{labelled:,}")
    found = audit(train, test, scorers, language)
    if args.json:
        sys.stdout.buffer.write(indented_json(asdict(found)))
    else:
        AuditPrinter(Console(), max(args.show, 0)).print(found, args.train, args.test)


def _pairs(given: str, split: str, args: Namespace) -> list[Pair]:
    from textent.corpora.named_sets import file_split, named_split, set_names

    if given in set_names() and not Path(given).is_file():
        return named_split(given, split, None).pairs
    return file_split([user_path(given)], replace(options_from(args), need_gold=True)).pairs


def _scorers(names: list[str] | None, language: str) -> list["NeuralScorer"]:
    from textent.neural.models import BASE, LARGE, MULTILINGUAL
    from textent.neural.scorer import NeuralScorer, fetch

    known = {"base": BASE, "large": LARGE}
    names = names or (list(known) if language == "en" else [MULTILINGUAL])
    try:
        scorers = [NeuralScorer(known.get(name, name)) for name in names if name != _NO_MODEL]
        fetch(*scorers)
    except ResourceError as error:
        raise ResourceError(str(error).replace("--model rules", f"--neural {_NO_MODEL}")) from None
    return scorers
