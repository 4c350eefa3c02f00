"""Start Hydra on a command line."""

import logging
import os
import signal
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import hydra
from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.hydra import Hydra
from hydra._internal.utils import create_config_search_path, get_args_parser
from hydra.core.global_hydra import GlobalHydra
from hydra.types import TaskFunction
from omegaconf import DictConfig

from textent.app.configuration import CONFIG_FOLDER, plain_errors, quoted_if_needed, register_engines
from textent.app.multirun import open_sweeps
from textent.app.runner import run_job
from textent.errors import SettingError, TextentError

_log = logging.getLogger(__name__)


class _ComposingOnce(ConfigLoaderImpl):
    """Hydra composes each job of a sweep twice: to check it, and to run it. This keeps the first."""

    @cached_property
    def _checked(self) -> dict[tuple[str, ...], DictConfig]:
        return {}

    def load_sweep_config(self, master_config: DictConfig, sweep_overrides: list[str]) -> DictConfig:
        job = tuple(sweep_overrides)
        if job in self._checked:
            return self._checked.pop(job)
        self._checked[job] = super().load_sweep_config(master_config, sweep_overrides)
        return self._checked[job]


def launch(arguments: Sequence[str]) -> None:
    # Hydra's parser refuses a flag between two overrides.
    overrides = [argument for argument in arguments if "=" in argument and not argument.startswith("-")]
    flags = [argument for argument in arguments if argument not in overrides]
    sys.argv = ["textent run", *map(quoted_if_needed, overrides), *flags]
    parsed = get_args_parser().parse_args()
    own_folder = Path(parsed.config_dir) if parsed.config_dir else None
    register_engines(own_folder)
    # Else Hydra prints a traceback for every error, and exits.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _check_mode(overrides, parsed.multirun)
    failures: list[TextentError] = []

    def run_alone(config: DictConfig) -> None:
        # Hydra would print a line of its own about the error.
        try:
            run_job(config)
        except TextentError as error:
            failures.append(error)

    task = run_job if parsed.multirun else run_alone
    with open_sweeps, plain_errors():
        if set(flags) - {"-m", "--multirun"} or any(
            override.startswith("hydra.mode") for override in overrides
        ):
            hydra.main(config_path=str(CONFIG_FOLDER), config_name="config", version_base="1.3")(task)()
        else:
            _start(task, parsed.overrides, parsed.multirun)
    if failures:
        raise failures[0]


def _check_mode(overrides: Sequence[str], multirun: bool) -> None:
    keys = {override.partition("=")[0] for override in overrides}
    idle, wanted = ("hydra.run.dir", "hydra.sweep.dir") if multirun else ("hydra.sweep.dir", "hydra.run.dir")
    if idle in keys and not keys & {wanted, "hydra.mode"}:
        _log.warning("%s has no effect %s -m. Use %s.", idle, "with" if multirun else "without", wanted)
    if any("interval(" in override for override in overrides) and not keys & {"hydra/sweeper", "experiment"}:
        raise SettingError("An interval can be searched, but not listed. Add -m hydra/sweeper=pygad.")


def _start(task: TaskFunction, overrides: list[str], multirun: bool) -> None:
    """What `hydra.main` does, less composing the whole config once more only to learn the mode."""
    version.setbase("1.3")
    app = Hydra("textent", _ComposingOnce(create_config_search_path(str(CONFIG_FOLDER))))
    GlobalHydra.instance().initialize(app)
    try:
        if multirun:
            app.multirun("config", task, [*overrides, "hydra.mode=MULTIRUN"])
        else:
            app.run("config", task, overrides)
    finally:
        GlobalHydra.instance().clear()
