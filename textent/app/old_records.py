"""Rebuild the record of a run from release 0.1.0, whose folder has no record.json."""

import shlex
from pathlib import Path

import msgspec
from omegaconf import DictConfig, OmegaConf

from textent.app.configuration import Settings, compose, plain_errors, settings_of
from textent.app.inputs import RULES, named_paths, with_listed_rules
from textent.app.record import InputFile, RunRecord, revisions_in
from textent.app.relocation import Origin, rule_copies
from textent.reports.run_folder import read_metrics
from textent.rules.book import file_digest
from textent.stored.model_folder import read_model

_VERSION = "0.1.0"


class _Runtime(msgspec.Struct):
    cwd: str | None = None
    output_dir: str | None = None


def recovered_record(folder: Path) -> RunRecord:
    """Return the record. Rule files get their digests from the saved model's copies, and data files get none."""
    overrides = read_metrics(folder)["overrides"]
    runtime = _runtime(folder / ".hydra" / "hydra.yaml")
    origin = Origin(folder, runtime.cwd, runtime.output_dir)
    copies = rule_copies(folder)

    def exists(typed: str) -> bool:
        return origin.has(typed) or any(copy.name == Path(typed).name == typed for copy in copies)

    def digest(setting: str, typed: str) -> str | None:
        same_name = [copy for copy in copies if copy.name == Path(typed).name]
        return file_digest(same_name[0]) if setting == RULES and len(same_name) == 1 else None

    settings = with_listed_rules(_settings(folder, overrides), exists)
    if settings["data"]["name"] == "demo" and not settings["data"]["train"]:
        settings["data"]["name"] = "monothematic"  # the pairs that `demo` had in that release
    return RunRecord(
        command=shlex.join(["textent", "run", *overrides]),
        directory=runtime.cwd,
        folder=runtime.output_dir,
        version=_VERSION,
        inputs=[InputFile(key, path, digest(key, path)) for key, path in named_paths(settings, exists)],
        models=revisions_in(read_model(folder)),
        settings=settings,
    )


def _settings(folder: Path, overrides: list[str]) -> Settings:
    if (saved := folder / ".hydra" / "config.yaml").is_file():
        return settings_of(compose([], saved.parent))
    # A search's winner had no saved config.
    search = folder.absolute().parent
    return settings_of(compose(overrides, search if (search / "search.json").is_file() else None))


def _runtime(path: Path) -> _Runtime:
    if not path.is_file():
        return _Runtime()
    with plain_errors():
        saved = OmegaConf.load(path)
        assert isinstance(saved, DictConfig)
        return _Runtime(saved.hydra.runtime.cwd, saved.hydra.runtime.output_dir)
