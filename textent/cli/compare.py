"""`textent compare`: runs and other systems' predictions, side by side on the same gold pairs."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textent.app.tracked_models import RUN_ID
from textent.corpora.options import ReadOptions
from textent.errors import DataError
from textent.evaluation.challenges import CHALLENGES, challenge_of
from textent.pairs import Pair
from textent.resources.user_files import user_path

if TYPE_CHECKING:
    from textent.evaluation.comparison import Comparison
    from textent.evaluation.results import Results
    from textent.evaluation.submissions import Submission

BUILTIN = "builtin"
_PAIRS_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "systems",
        metavar="SYSTEM",
        nargs="+",
        help=f"a run's or a multirun's folder, an MLflow run id, a file of predictions, or {BUILTIN} for the "
        "default model; the others are tested against the first",
    )
    parser.add_argument(
        "--gold",
        metavar="FILE",
        help="labelled pairs, or a set such as rte3 (default: the labels in a run's predictions)",
    )
    parser.add_argument(
        "--metric",
        choices=("accuracy", "f1", "macro_f1"),
        help="the score to compare (default: accuracy; f1 on RTE6)",
    )
    parser.add_argument(
        "--ways",
        type=int,
        choices=(2, 3),
        help="the number of labels (default: 3 if all files are three-way)",
    )
    parser.add_argument(
        "--challenge",
        choices=CHALLENGES,
        help="the RTE challenge whose entries to compare with (default: detected from the gold pairs)",
    )
    parser.add_argument(
        "--show",
        metavar="N",
        type=int,
        help=f"how many won and lost pairs to list for each system (default: {_PAIRS_SHOWN}; 0 on several data sets)",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the comparison as JSON")
    output.add_argument(
        "--format", choices=("latex", "markdown", "csv"), help="print a table of systems by data sets"
    )
    group = parser.add_argument_group("reading the files", "Needed only if these cannot be detected.")
    group.add_argument("--id-column", metavar="NAME", help="the id column of the predictions")
    group.add_argument(
        "--label-column", metavar="NAME", help="the column of the predictions that holds the verdicts"
    )
    group.add_argument(
        "--labels",
        metavar="LIST",
        help="what the labels 0, 1, ... mean, as in entailment,not_entailment",
    )


def run(args: Namespace) -> None:
    from rich.console import Console

    from textent.reports.results_formats import FORMATS
    from textent.reports.results_table import print_results
    from textent.reports.rows import indented_json
    from textent.reports.standings import print_changes, print_standings

    results = _results(args)
    first, *others = results.comparisons.values()
    most_pairs = _PAIRS_SHOWN * (not others) if args.show is None else max(args.show, 0)
    if args.format:
        sys.stdout.buffer.write(FORMATS[args.format](results).encode())
    elif args.json:
        datasets = [{"name": name} | _as_data(each) for name, each in results.comparisons.items()]
        sys.stdout.buffer.write(indented_json({"datasets": datasets} if others else _as_data(first)))
    elif others:
        print_results(Console(), results)
        for name, comparison in results.comparisons.items():
            print_changes(Console(), comparison, most_pairs, name)
    else:
        print_standings(Console(), first, most_pairs)


def _results(args: Namespace) -> "Results":
    from textent.evaluation.results import compare_on, compare_runs, own_gold
    from textent.evaluation.systems import short_names

    sources = [source for given in args.systems for source in _runs_in(given)]
    names = short_names([_shortened(source) for source in sources])
    options = ReadOptions(id=args.id_column, label=args.label_column, labels=args.labels)
    read = [
        None if source == BUILTIN else _read(source, name, options, with_gold=not args.gold)
        for source, name in zip(sources, names, strict=True)
    ]
    found, challenge = [each for each in read if each], CHALLENGES.get(args.challenge)
    if not args.gold and all(each and each.overrides is not None for each in read):
        return compare_runs(found, challenge, args.metric, args.ways)
    gold, dataset = _given_gold(args) if args.gold else own_gold(found)
    challenge = challenge or challenge_of([pair.hypothesis for pair in gold], dataset)
    submissions = [each or _builtin_on(gold) for each in read]
    name = dataset or Path(args.gold or "").stem
    return compare_on(name, gold, submissions, challenge, args.metric, args.ways)


def _as_data(comparison: "Comparison") -> dict[str, Any]:
    from textent.reports.standings import verdict_of

    challenge = comparison.challenge and comparison.challenge._asdict()
    return asdict(comparison) | {"challenge": challenge, "verdict": verdict_of(comparison)}


def _runs_in(source: str) -> list[str]:
    """Return the runs in the folder of a multirun or a search, or else the source itself."""
    from textent.reports.run_folder import runs_in

    return list(map(str, runs_in(user_path(source)))) or [source]


def _shortened(source: str) -> str:
    if tracked := RUN_ID.fullmatch(source.rstrip("/")):
        return tracked[1][:8]
    return "standard input" if source == "-" else source


def _read(source: str, name: str, options: ReadOptions, with_gold: bool) -> "Submission":
    from textent.evaluation.submissions import Submission, read_answers
    from textent.reports.run_folder import read_run

    if user_path(source).is_dir():
        folder = user_path(source)
    elif not Path(source).exists() and (tracked := RUN_ID.fullmatch(source.rstrip("/"))):
        from textent.app.store import run_folder_of

        folder = run_folder_of(tracked[1])
    else:
        return Submission(name, read_answers(source, options, with_gold))
    run = read_run(folder, name)
    if options.id:
        return run._replace(
            answers=[each._replace(id=each.extra.get(options.id, each.id)) for each in run.answers]
        )
    return run


def _given_gold(args: Namespace) -> tuple[list[Pair], str]:
    from textent.corpora.named_sets import file_split, named_split, set_names

    if args.gold in set_names() and not Path(args.gold).is_file():
        return named_split(args.gold, "test", args.ways).pairs, args.gold
    path = user_path(args.gold)
    pairs = _with_own_label_names(path) if args.labels else None
    pairs = pairs or file_split([path], ReadOptions(labels=args.labels)).pairs
    # The gold file may keep its ids under the same unusual name as the predictions do.
    return [pair._replace(id=pair.extra.get(args.id_column, pair.id)) for pair in pairs], ""


def _with_own_label_names(path: Path) -> list[Pair] | None:
    """Return the pairs of a Parquet file whose metadata says what its numbered labels mean, or else None."""
    import pyarrow.parquet

    from textent.corpora.reading import read_pairs

    try:
        metadata = pyarrow.parquet.read_schema(path).metadata if path.is_file() else None
        return list(read_pairs(path)) if b'"names"' in (metadata or {}).get(b"huggingface", b"") else None
    except (pyarrow.ArrowException, OSError, DataError):  # another format, or names such as LABEL_0
        return None


def _builtin_on(gold: Sequence[Pair]) -> "Submission":
    from textent.builtin import named_model
    from textent.evaluation.submissions import Answer, Submission

    if not (any(pair.text for pair in gold) and any(pair.hypothesis for pair in gold)):
        raise DataError(f"{BUILTIN} needs the pairs themselves. Name their file or set with --gold.")
    labels = named_model().predict(gold)
    answers = [Answer(pair.id, label) for pair, label in zip(gold, labels, strict=True)]
    return Submission(BUILTIN, answers, "the default model, untrained")
