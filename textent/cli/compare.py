"""`textent compare`: runs and other systems' predictions, side by side on the same gold pairs."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from textent.corpora.options import ReadOptions
from textent.errors import DataError
from textent.evaluation.challenges import CHALLENGES, challenge_of
from textent.pairs import Pair
from textent.resources.user_files import user_path

if TYPE_CHECKING:
    from textent.evaluation.submissions import Submission

BUILTIN = "builtin"
_MLFLOW_RUN = re.compile(r"(?:runs:/)?([0-9a-f]{32})/?")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "systems",
        metavar="SYSTEM",
        nargs="+",
        help=f"a run's or a multirun's folder, an MLflow run id, a file of predictions, or {BUILTIN} for the "
        "built-in model; the others are tested against the first",
    )
    parser.add_argument(
        "--gold", metavar="FILE", help="labelled pairs, or a set such as rte3 (default: a run's own)"
    )
    parser.add_argument(
        "--metric", choices=("accuracy", "f1", "macro_f1"), help="default: accuracy; f1 on RTE6"
    )
    parser.add_argument("--ways", type=int, choices=(2, 3), help="default: 3 if every label allows it")
    parser.add_argument("--challenge", choices=CHALLENGES, help="default: told from the gold pairs")
    parser.add_argument("--json", action="store_true", help="print the comparison as data")
    group = parser.add_argument_group(
        "reading the files", "Needed only where their content does not settle these."
    )
    group.add_argument("--id-column", metavar="NAME", help="the id column of the predictions")
    group.add_argument(
        "--label-column", metavar="NAME", help="the column of the predictions that holds the verdicts"
    )
    group.add_argument(
        "--labels", metavar="LIST", help="what labels mean in all files, from 0 up: entailment,not_entailment"
    )


def run(args: Namespace) -> None:
    from rich.console import Console

    from textent.evaluation.comparison import compare
    from textent.reports.rows import indented_json
    from textent.reports.standings import print_standings, verdict_of

    sources = [source for given in args.systems for source in _runs_in(given)]
    names = _short_names(sources)
    options = ReadOptions(id=args.id_column, label=args.label_column, labels=args.labels)
    read = {
        source: _read(source, name, options, with_gold=not args.gold)
        for source, name in zip(sources, names, strict=True)
        if source != BUILTIN
    }
    gold, dataset = _given_gold(args) if args.gold else _own_gold(list(read.values()))
    submissions = [read.get(source) or _builtin_on(gold) for source in sources]
    challenge = CHALLENGES.get(args.challenge) or challenge_of([pair.hypothesis for pair in gold], dataset)
    comparison = compare(gold, submissions, challenge, args.metric, args.ways)
    if args.json:
        added = {"challenge": challenge and challenge._asdict(), "verdict": verdict_of(comparison)}
        sys.stdout.buffer.write(indented_json(asdict(comparison) | added))
    else:
        print_standings(Console(), comparison)


def _runs_in(source: str) -> list[str]:
    """The folder of a multirun or a search stands for the runs in it."""
    from textent.reports.run_folder import runs_in

    return list(map(str, runs_in(user_path(source)))) or [source]


def _short_names(sources: Sequence[str]) -> list[str]:
    short = [
        tracked[1][:8] if (tracked := _MLFLOW_RUN.fullmatch(source)) else Path(source).name
        for source in sources
    ]
    short = ["standard input" if name == "-" else name for name in short]
    short = [f"job {name}" if name.isdigit() and len(name) < 8 else name for name in short]
    return [
        name if name and short.count(name) == 1 else source
        for name, source in zip(short, sources, strict=True)
    ]


def _read(source: str, name: str, options: ReadOptions, with_gold: bool) -> "Submission":
    from textent.evaluation.submissions import Submission, read_answers
    from textent.reports.run_folder import read_run

    if user_path(source).is_dir():
        return read_run(user_path(source), name)
    if not Path(source).exists() and (tracked := _MLFLOW_RUN.fullmatch(source)):
        from textent.app.store import run_folder_of

        return read_run(run_folder_of(tracked[1]), name)
    return Submission(name, read_answers(source, options, with_gold))


def _given_gold(args: Namespace) -> tuple[list[Pair], str]:
    from textent.corpora.named_sets import file_split, named_split, set_names

    if args.gold in set_names() and not Path(args.gold).is_file():
        return named_split(args.gold, "test", args.ways).pairs, args.gold
    pairs = file_split([user_path(args.gold)], ReadOptions(labels=args.labels)).pairs
    # The gold file may keep its ids under the same unusual name as the predictions do.
    return [pair._replace(id=pair.extra.get(args.id_column, pair.id)) for pair in pairs], ""


def _own_gold(submissions: Sequence["Submission"]) -> tuple[list[Pair], str]:
    for submission in submissions:
        if any(answer.gold for answer in submission.answers):
            pairs = [
                Pair(answer.text, answer.hypothesis, answer.id or str(number), answer.gold, answer.extra)
                for number, answer in enumerate(submission.answers, 1)
            ]
            return pairs, submission.dataset
    raise DataError(
        "None of these has gold labels. Name a labelled file, or a set such as rte3, with --gold."
    )


def _builtin_on(gold: Sequence[Pair]) -> "Submission":
    from textent.builtin import builtin_model
    from textent.evaluation.submissions import Answer, Submission

    if not (any(pair.text for pair in gold) and any(pair.hypothesis for pair in gold)):
        raise DataError(f"{BUILTIN} needs the pairs themselves. Name their file or set with --gold.")
    labels = builtin_model().predict(gold)
    answers = [Answer(pair.id, label) for pair, label in zip(gold, labels, strict=True)]
    return Submission(BUILTIN, answers, "the built-in model, untrained")
