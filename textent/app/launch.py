"""Start Hydra on a command line."""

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
from omegaconf import DictConfig

from textent.app.configuration import CONFIG_FOLDER, plain_errors, quoted_if_needed, register_engines
from textent.app.multirun import open_sweeps
from textent.app.runner import run_job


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
    with open_sweeps, plain_errors():
        if set(flags) - {"-m", "--multirun"} or any(
            override.startswith("hydra.mode") for override in overrides
        ):
            hydra.main(config_path=str(CONFIG_FOLDER), config_name="config", version_base="1.3")(run_job)()
        else:
            _start(parsed.overrides, parsed.multirun)


def _start(overrides: list[str], multirun: bool) -> None:
    """What `hydra.main` does, less composing the whole config once more only to learn the mode."""
    version.setbase("1.3")
    app = Hydra("textent", _ComposingOnce(create_config_search_path(str(CONFIG_FOLDER))))
    GlobalHydra.instance().initialize(app)
    try:
        if multirun:
            app.multirun("config", run_job, [*overrides, "hydra.mode=MULTIRUN"])
        else:
            app.run("config", run_job, overrides)
    finally:
        GlobalHydra.instance().clear()
