"""`textent rerun`: repeat a run, and say whether it reproduced."""

import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from textent.errors import SettingError
from textent.resources.user_files import user_path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", type=user_path, help="the folder of a run, a multirun or a search"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=user_path,
        help="the folder for the new run (default: outputs/reruns/<time>)",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each run")


def run(args: Namespace) -> int:
    from textent.app.rerun import Rerun
    from textent.reports.reproduction import print_reproduction
    from textent.reports.rows import json_lines
    from textent.reports.run_folder import runs_in
    from textent.reports.terminal import RunConsole

    output = args.output or Path("outputs", "reruns", f"{datetime.now():%Y-%m-%d_%H-%M-%S_%f}")
    if output.resolve() == args.folder.resolve():
        raise SettingError(
            f"The new run would replace the one in {args.folder}. Give --output another folder."
        )
    # Every job's files are checked before the first is trained.
    reruns = {folder: Rerun(folder) for folder in runs_in(args.folder) or [args.folder]}
    reproduced = True
    for folder, rerun in reruns.items():
        result = rerun.run(output / folder.relative_to(args.folder))
        reproduced &= result.reproduced
        if args.json:
            sys.stdout.buffer.write(json_lines([result]))
        else:
            print_reproduction(RunConsole(), result)
    return 0 if reproduced else 1
