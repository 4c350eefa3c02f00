"""The flags that say how to read a file of pairs."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from textent.corpora.options import FORMATS, ROLES, ReadOptions


def add_reading_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file", "Needed only if these cannot be detected.")
    for role in ROLES:
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the {role} column, by name or position")
    group.add_argument("--header", action=BooleanOptionalAction, help="whether a table has a header row")
    group.add_argument(
        "--labels",
        metavar="LIST",
        help="what the labels 0, 1, ... mean (entailment,unknown), or other spellings (A:entailment,B:unknown)",
    )
    # Not --format, which users take to mean the output's.
    group.add_argument("--input-format", choices=FORMATS, help="the file's format")
    group.add_argument("--quoting", action=BooleanOptionalAction, help="whether double quotes wrap cells")
    group.add_argument(
        "--encoding", metavar="NAME", help="the encoding, if not UTF-8, UTF-16 or Windows-1252"
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")


def options_from(args: Namespace) -> ReadOptions:
    return ReadOptions(
        **{role: getattr(args, f"{role}_column") for role in ROLES},
        header=args.header,
        labels=args.labels,
        format=args.input_format,
        quoting=args.quoting,
        encoding=args.encoding,
        sheet=args.sheet,
        need_gold=False,
    )
