"""`textent verify`: check each claim of an answer against source files."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from textent.cli.model_flag import add_model_flag, model_choice
from textent.cli.text_arguments import decoded, piped_text
from textent.errors import SettingError
from textent.resources.user_files import output_file, user_path

ERROR_STATUS = 2
"""The exit status after an error. Status 1 means that a claim is not supported."""

_FILE_NAME = re.compile(r"\S*(?:[/\\]\S*|\S\.[a-z]\w*)|.*\.(?i:md|markdown|txt|html?)")


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "The exit status is 0 if every claim is supported, 1 if not, and 2 after an error."
    parser.add_argument("answer", metavar="ANSWER", help="a file, the text itself, or - for standard input")
    parser.add_argument(
        "-s",
        "--source",
        dest="sources",
        metavar="FILE",
        type=user_path,
        nargs="+",
        action="extend",
        required=True,
        help="the source files: plain text, Markdown or HTML",
    )
    add_model_flag(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--html", metavar="FILE", type=user_path, help="write a page with answer and sources side by side"
    )


def run(args: Namespace) -> int:
    from rich.console import Console

    from textent.reports.rows import indented_json
    from textent.reports.verification_terminal import print_verification
    from textent.verifying import verify

    answer = _answer(args.answer)
    for path in (answer, *args.sources) if args.html and args.html.exists() else ():
        if isinstance(path, Path) and path.exists() and path.samefile(args.html):
            raise SettingError(f"The page would replace the input {path}. Give --html another name.")
    checked = verify(answer, list(dict.fromkeys(args.sources)), model_choice(args))
    if args.html:
        with output_file(args.html) as page:
            page.write(checked.page().encode(errors="replace"))
    if args.json:
        sys.stdout.buffer.write(indented_json(checked.to_dict()))
    elif (console := Console()).is_terminal:
        print_verification(console, checked)
    else:
        print(checked)
    return 0 if checked.supported else 1


def _answer(argument: str) -> str | Path:
    """Return the answer's path or text. Whatever looks like a file name is a path, so that a typo gives an error."""
    if argument == "-":
        return piped_text()
    path = user_path(argument)
    is_there = argument and os.path.exists(path)  # noqa: PTH110 (Path's raises on a long text)
    return path if is_there or _FILE_NAME.fullmatch(argument) else decoded(argument, "ANSWER")
