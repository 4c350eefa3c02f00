"""`textent predict`: a verdict for each pair of a file, however long."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from textent.cli.model_flag import add_model_flag
from textent.cli.reading_flags import add_reading_flags, options_from
from textent.errors import SettingError
from textent.progress import progress

_BY_SUFFIX = {".jsonl": "jsonl", ".csv": "csv"}
_NOT_WRITTEN = (".tsv", ".xlsx", ".xls", ".parquet", ".xml")
_BYTE_ORDER_MARK = "\ufeff".encode()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="pairs in any supported format, or - for standard input")
    add_model_flag(parser)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: standard output")
    parser.add_argument(
        "--format", choices=("jsonl", "csv", "rte"), help="default: jsonl, or csv for an output named *.csv"
    )
    parser.add_argument(
        "--no-edits", dest="edits", action="store_false", help="verdicts and probabilities only: much quicker"
    )
    parser.add_argument("--ways", type=int, choices=(2, 3), help="2 gives entailment or not_entailment")
    parser.add_argument(
        "-j", "--jobs", metavar="N", type=int, help="worker processes (default: one a core, where that helps)"
    )
    add_reading_flags(parser)


def run(args: Namespace) -> None:
    from textent.corpora.reading import read_pairs
    from textent.reports.formats import FORMATS
    from textent.reports.streaming import render_stream

    if args.jobs is not None and args.jobs < 1:
        raise SettingError(f"--jobs must be 1 or more, not {args.jobs}.")
    if args.output and not args.format and args.output.suffix.lower() in _NOT_WRITTEN:
        raise SettingError(f"textent writes no {args.output.suffix} files. Name the output *.csv or *.jsonl.")
    name = args.format or _BY_SUFFIX.get(args.output.suffix.lower() if args.output else "", "jsonl")
    form, pairs = (
        FORMATS[name](args.edits and name != "rte", args.ways),
        read_pairs(args.file, options_from(args)),
    )
    with (
        _destination(args.output, Path(args.file)) as output,
        closing(render_stream(pairs, args.model, form, args.jobs)) as batches,
        progress("Predicting", None) as advance,
    ):
        if name == "csv" and args.output:
            # Without it, Excel reads the file in the local code page.
            output.write(_BYTE_ORDER_MARK)
        for batch in batches:
            output.write(batch.content)
            output.flush()
            advance(0 if output.isatty() else batch.pairs)


@contextmanager
def _destination(path: Path | None, source: Path) -> Iterator[BinaryIO]:
    """A file appears only when it is whole."""
    from textent.resources.cache import atomic_path

    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and source.exists() and path.samefile(source):
        raise SettingError(f"The output {path} is the input itself. Give --output another name.")
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with atomic_path(path.resolve()) as partial, partial.open("wb") as output:
            yield output
