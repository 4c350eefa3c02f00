"""`textent ui`: MLflow's UI on the store, for this machine alone."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "run", metavar="RUN_ID", nargs="?", help="the run to link to (default: the list of runs)"
    )
    parser.add_argument("--port", type=int, help="the port (default: 5000, or the next free one)")
    parser.add_argument(
        "--store",
        type=Path,
        default=Path("outputs"),
        help="the folder that holds mlflow.db (default: outputs)",
    )


def run(args: argparse.Namespace) -> None:
    from textent.app.ui import serve

    serve(args.store.expanduser(), args.port, args.run)
