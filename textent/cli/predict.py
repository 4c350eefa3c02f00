"""`textent predict`: a verdict for each pair of a file, however long."""

import filecmp
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from textent.cli.model_flag import add_model_flag, model_choice
from textent.cli.reading_flags import add_reading_flags, options_from
from textent.errors import SettingError
from textent.resources.user_files import output_file, user_path
from textent.runtime.progress import progress

if TYPE_CHECKING:
    from textent.corpora.source import Source

_BY_SUFFIX = {".jsonl": "jsonl", ".csv": "csv"}
_NOT_WRITTEN = (".tsv", ".xlsx", ".xls", ".parquet", ".xml")
_BYTE_ORDER_MARK = "\ufeff".encode()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="pairs in any supported format, or - for standard input")
    add_model_flag(parser)
    parser.add_argument("-o", "--output", metavar="FILE", type=user_path, help="default: standard output")
    parser.add_argument(
        "--format",
        choices=("jsonl", "csv", "rte", "tac"),
        help="default: jsonl, or csv for an output named *.csv; "
        "rte and tac are submissions to the PASCAL and the TAC challenges",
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
    from textent.corpora.reading import pairs_of
    from textent.corpora.source import open_source
    from textent.reports.formats import FORMATS
    from textent.reports.streaming import render_stream

    if args.jobs is not None and args.jobs < 1:
        raise SettingError(f"--jobs must be 1 or more, not {args.jobs}.")
    if args.output and not args.format and args.output.suffix.lower() in _NOT_WRITTEN:
        raise SettingError(f"textent writes no {args.output.suffix} files. Name the output *.csv or *.jsonl.")
    name = args.format or _BY_SUFFIX.get(args.output.suffix.lower() if args.output else "", "jsonl")
    form = FORMATS[name](args.edits and name in _BY_SUFFIX.values(), args.ways)
    with open_source(args.file, options_from(args)) as source:
        _refuse_to_overwrite(source, args.output, piped=source.path != user_path(args.file))
        with (
            output_file(args.output) if args.output else nullcontext(sys.stdout.buffer) as output,
            closing(render_stream(pairs_of(source), model_choice(args), form, args.jobs)) as batches,
            progress("Predicting", None) as advance,
        ):
            if name == "csv" and args.output:
                # Without it, Excel reads the file in the local code page.
                output.write(_BYTE_ORDER_MARK)
            for batch in batches:
                output.write(batch.content)
                output.flush()
                advance(0 if output.isatty() else batch.pairs)


def _refuse_to_overwrite(source: "Source", output: Path | None, piped: bool) -> None:
    if output is None:
        with suppress(OSError):  # standard output need not be a file
            if os.path.samestat(os.fstat(sys.stdout.fileno()), source.path.stat()):
                raise SettingError(f"Standard output is the input {source.name} itself. Send it elsewhere.")
    # Only its content shows which file a pipe was filled from.
    elif output.is_file() and (
        filecmp.cmp(source.path, output, shallow=False) if piped else output.samefile(source.path)
    ):
        raise SettingError(f"The output {output} is the input itself. Give --output another name.")
