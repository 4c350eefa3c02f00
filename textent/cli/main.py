"""The entry point. It imports only the command that is called, so that `--help` is quick."""

import argparse
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from textent import __version__
from textent.errors import TextentError, printable
from textent.runtime.garbage import collect_rarely

COMMANDS = {
    "run": "train and evaluate a composed system; -m sweeps or searches",
    "rerun": "repeat a run, and say whether it reproduced",
    "explain": "give one verdict, with the edits behind it",
    "predict": "give a verdict for each pair in a file",
    "verify": "check each claim of an answer against source files",
    "compare": "set runs or other systems' predictions side by side",
    "audit": "find copies, leaks, giveaway words and wrong labels in a data set",
    "rules": "show what each rule of a file fixes and breaks on labelled pairs",
    "check": "test the specialised engines for neutrality and disjointness",
    "ablate": "show what each engine adds to a system",
    "ui": "open the tracked runs in MLflow's UI",
}
"""Each command is a module here. All but `run`, whose arguments are Hydra's, have `add_arguments` and `run`."""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="textent",
        description="Decide whether a text entails, contradicts or says nothing about a hypothesis.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: subparsers.add_parser(name, help=does, description=does) for name, does in COMMANDS.items()
    }
    called = arguments[0] if arguments and arguments[0] in COMMANDS else parser.parse_args(arguments).command
    log = logging.getLogger("textent")
    log.handlers = [_Messages()]
    log.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    collect_rarely()
    command = import_module(f"textent.cli.{called}")
    if called == "run":
        return _guarded(lambda: command.run(arguments[1:]))
    command.add_arguments(parsers[called])
    parsed = parser.parse_args(arguments)
    return _guarded(lambda: command.run(parsed), getattr(command, "ERROR_STATUS", 1))


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(printable(prefix + record.getMessage()), file=sys.stderr)


class _Terminated(KeyboardInterrupt):
    """Unwinds the program as Ctrl+C does, so that partial files are removed and workers are stopped."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Only the main thread may set handlers, and a signal that `nohup` ignores stays ignored.
    in_main_thread = threading.current_thread() is threading.main_thread()
    handled = [number for number in numbers if in_main_thread and signal.getsignal(number) == signal.SIG_DFL]

    def terminate(number: int, _: object) -> None:
        # `timeout` sends its signal twice, and the second must not cut the cleaning up short.
        signal.signal(number, signal.SIG_IGN)
        raise _Terminated(number)

    for number in handled:
        signal.signal(number, terminate)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _guarded(command: Callable[[], int | None], error_status: int = 1) -> int:
    try:
        with _unwinding_on_termination():
            status = command() or 0
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (TextentError, OSError) as error:
        print(printable(f"Error: {error}"), file=sys.stderr)
        return error_status
    except _Terminated as termination:
        return termination.status
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return status
