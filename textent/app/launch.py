"""Start Hydra on a command line."""

import logging
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import hydra
from omegaconf import DictConfig

from textent.app.configuration import CONFIG_FOLDER, PRIMARY, is_saved_config, plain_errors, register_configs
from textent.app.job import run_job
from textent.app.multirun import open_sweeps
from textent.app.overrides import as_typed
from textent.errors import SettingError, TextentError

_log = logging.getLogger(__name__)


def launch(arguments: Sequence[str]) -> None:
    flags, others = _read_flags(arguments)
    multirun = flags.multirun or "hydra.mode=MULTIRUN" in others
    typed = [argument for argument in others if "=" in argument and not argument.startswith("-")]
    overrides = [as_typed(override, sweeps=multirun) for override in typed]
    _check_mode(overrides, flags.multirun)
    primary = register_configs(flags.config_dir, flags.config_name)
    # Hydra's parser refuses a flag between two overrides.
    sys.argv = [
        "textent run",
        *overrides,
        *(argument for argument in others if argument not in typed),
        *(["--multirun"] if flags.multirun else []),
        *(["--cfg", flags.cfg] if flags.cfg else []),
        *(["--config-dir", str(flags.config_dir)] if flags.config_dir else []),
    ]
    # Else Hydra prints a traceback for every error, and exits.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    failures: list[Exception] = []

    def run_alone(config: DictConfig) -> None:
        # Hydra would print a line of its own about the error.
        try:
            run_job(config)
        except (TextentError, OSError) as error:
            failures.append(error)

    with open_sweeps, plain_errors():
        configs = str((flags.config_path or CONFIG_FOLDER).resolve())
        hydra.main(configs, primary, version_base="1.3")(run_job if multirun else run_alone)()
    if failures:
        raise failures[0]


def _read_flags(arguments: Sequence[str]) -> tuple[Namespace, list[str]]:
    """Return those of Hydra's flags that must be known before it starts, and the other arguments."""
    parser = ArgumentParser("textent run", add_help=False)
    parser.add_argument("--multirun", "-m", action="store_true")
    parser.add_argument("--cfg", "-c")
    parser.add_argument("--config-name", "-cn", default=PRIMARY)
    for names in (("--config-dir", "-cd"), ("--config-path", "-cp")):
        parser.add_argument(*names, type=lambda typed: Path(typed).expanduser())
    flags, others = parser.parse_known_args(arguments)
    if flags.config_path and is_saved_config(flags.config_path, flags.config_name):
        flags.config_dir, flags.config_path = flags.config_path, None
    return flags, others


def _check_mode(overrides: Sequence[str], multirun: bool) -> None:
    keys = {override.partition("=")[0] for override in overrides}
    unused, wanted = (
        ("hydra.run.dir", "hydra.sweep.dir") if multirun else ("hydra.sweep.dir", "hydra.run.dir")
    )
    if unused in keys and not keys & {wanted, "hydra.mode"}:
        _log.warning("%s has no effect %s -m. Use %s.", unused, "with" if multirun else "without", wanted)
    if any("interval(" in override for override in overrides) and not keys & {"hydra/sweeper", "experiment"}:
        raise SettingError(
            "An interval needs a search, since a plain multirun cannot list its values. Add -m hydra/sweeper=pygad."
        )
