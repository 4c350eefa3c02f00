"""Start Hydra on a command line."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import hydra
from hydra._internal.utils import get_args_parser

from textent.app.configuration import CONFIG_FOLDER, plain_errors, quoted_if_needed, register_engines
from textent.app.multirun import open_sweeps
from textent.app.runner import run_job


def launch(arguments: Sequence[str]) -> None:
    # Hydra's parser refuses a flag between two overrides.
    overrides = [argument for argument in arguments if "=" in argument and not argument.startswith("-")]
    flags = [argument for argument in arguments if argument not in overrides]
    sys.argv = ["textent run", *map(quoted_if_needed, overrides), *flags]
    own_folder = get_args_parser().parse_args().config_dir
    register_engines(Path(own_folder) if own_folder else None)
    # Else Hydra prints a traceback for every error, and exits.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A run makes a million small objects and no cycles, which by default are scanned over and over.
    gc.set_threshold(200_000, 50, 50)
    with open_sweeps, plain_errors():
        hydra.main(config_path=str(CONFIG_FOLDER), config_name="config", version_base="1.3")(run_job)()
