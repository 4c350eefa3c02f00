"""Hydra's task function: a single run, a job of a multirun, or a shard of a search."""

import logging
from collections.abc import Sequence
from contextlib import chdir, nullcontext
from pathlib import Path

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from textent.app.composition import engine_of
from textent.app.configuration import Settings, find_own_rules, settings_of
from textent.app.invocation import Invocation, command_of, own_config_folder, run_name
from textent.app.multirun import RunningSweep, failure_recorded, running_sweep
from textent.app.runner import run
from textent.errors import SettingError

_log = logging.getLogger(__name__)


def run_job(config: DictConfig) -> None:
    hydra = HydraConfig.get()
    # Whatever hydra.job.chdir says, relative paths start where the command was given.
    with chdir(hydra.runtime.cwd):
        if "shard" in config:
            from textent.app.shards import run_launched_shard

            run_launched_shard(config.shard)
            return
        overrides = list(hydra.overrides.task)
        in_sweep = hydra.mode is not None and hydra.mode.name == "MULTIRUN"
        with failure_recorded(Path(hydra.sweep.dir), hydra.job.num, overrides) if in_sweep else nullcontext():
            find_own_rules(config, own_config_folder(hydra))
            settings = settings_of(config)
            if not in_sweep:
                if any(each.startswith(("hydra/sweeper", "hydra.sweeper")) for each in hydra.overrides.hydra):
                    raise SettingError("A search needs -m, as in `textent run -m hydra/sweeper=pygad`.")
                _warn_of_unused_settings(settings, overrides)
            sweep = running_sweep(Path(hydra.sweep.dir)) if in_sweep else RunningSweep(overrides)
            swept = [override for override in overrides if override not in sweep.overrides]
            choices = dict(hydra.runtime.choices)
            name = run_name(settings, choices.get("combiner"), overrides, swept)
            folder = Path(hydra.runtime.output_dir)
            invocation = Invocation(name, command_of(hydra), folder, overrides, choices)
            saved = {"config": OmegaConf.to_yaml(config), "hydra": OmegaConf.to_yaml({"hydra": hydra})}
            configs = None if hydra.output_subdir else saved
            run(settings, invocation, configs, brief=in_sweep, parent=sweep.parent)


def _warn_of_unused_settings(settings: Settings, overrides: Sequence[str]) -> None:
    running = str(settings["engine"]).split("+")
    keys = [override.partition("=")[0] for override in overrides]
    if (
        "algorithm" in keys
        and "engines.general.members" not in keys
        and settings["engines"]["general"]["members"]
    ):
        _log.warning(
            "algorithm= does not change the preset's engines.general.members that name their own algorithms."
        )
    for key in keys:
        if (engine := engine_of(key)) and engine not in running:
            _log.warning("%s has no effect, as engine=%s leaves out %s.", key, settings["engine"], engine)
