"""How a run was asked for: its command, its overrides and the config files that they chose."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textent.app.configuration import CONFIG_FOLDER, PRIMARY, SAVED, Settings
from textent.app.credentials import without_credentials
from textent.app.inputs import data_files
from textent.app.overrides import as_typed

_LONGEST_NAME = 100
_DATA_KEYS = ("data=", "data.train=", "data.test=")
_VARIABLE = re.compile(r"(\+*hydra\.job\.env_set[^=]*=).*", re.DOTALL)


@dataclass(frozen=True)
class Invocation:
    name: str
    command: str
    folder: Path
    """Where the results go."""
    overrides: Sequence[str] = ()
    choices: Mapping[str, str | None] = field(default_factory=dict)
    """The file chosen from each config group."""


def command_of(hydra: Any, multirun: bool = False, sweep_folder: Path | None = None) -> str:
    """Return the command behind Hydra's config node. A sweep's job gets the one that runs it alone."""
    is_job = hydra.mode.name == "MULTIRUN" and not multirun
    of_hydra = (
        [] if is_job else [each for each in hydra.overrides.hydra if not each.startswith("hydra.mode=")]
    )
    if sweep_folder:
        of_hydra = [each for each in of_hydra if not each.startswith("hydra.sweep.dir=")]
        of_hydra.append(as_typed(f"hydra.sweep.dir={sweep_folder}"))
    # The values of environment variables are often secrets.
    words = [*["-m"] * multirun, *hydra.overrides.task, *(_VARIABLE.sub(r"\1***", each) for each in of_hydra)]
    for source in hydra.runtime.config_sources:
        if source.provider == "main" and Path(source.path) != CONFIG_FOLDER.resolve():
            words += ["--config-path", source.path]
    if folder := own_config_folder(hydra):
        words += ["--config-dir", str(folder)]
    if hydra.job.config_name not in (PRIMARY, SAVED):
        words += ["--config-name", hydra.job.config_name]
    return without_credentials(shlex.join(["textent", "run", *words]))


def own_config_folder(hydra: Any) -> Path | None:
    """Return the folder that --config-dir named."""
    sources = hydra.runtime.config_sources
    return next((Path(source.path) for source in sources if source.provider == "command-line"), None)


def run_name(
    settings: Settings, combiner: str | None, overrides: Sequence[str], swept: Sequence[str] = ()
) -> str:
    """Return a name made of the data, the system and the other overrides. `swept` are those that vary in a sweep."""
    preset = next((each for each in overrides if each.startswith("experiment=")), None)
    system = [preset.partition("=")[2]] if preset else [settings["engine"], combiner]
    shown = ("experiment=",) if preset else ("engine=", "combiner=")
    others = [
        each
        for each in overrides
        if not each.startswith((*shown, "tracking", "hydra"))
        and (not each.startswith(_DATA_KEYS) or (each in swept and Path(each).name != each))
    ]
    # What is swept goes first, so that a name that is cut short keeps it.
    others.sort(key=lambda each: each not in swept)
    name = " ".join(map(str, filter(None, [data_name(settings["data"]), *system, *others])))
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def data_name(data: Settings) -> str:
    """Return a name for the data that needs no file to be read."""
    train, test = (
        "+".join(Path(file).stem for file in data_files(data[split])) for split in ("train", "test")
    )
    trained_on = train or str(data["name"])
    return f"{trained_on}-on-{test}" if test else trained_on
