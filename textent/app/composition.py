"""From settings to objects."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hydra.core.global_hydra import GlobalHydra
from hydra.plugins.config_source import ConfigSource
from omegaconf import OmegaConf

from textent.app.configuration import Settings, compose, config_loader, plain_errors, settings_of
from textent.components import TARGET, build
from textent.errors import SettingError, unknown_name
from textent.model import Model
from textent.stored.format_1 import migrate_settings


def compose_model(overrides: Sequence[str], config_dir: Path | None = None) -> Model:
    """The untrained system that `textent run` would compose from these overrides."""
    return model_from(settings_of(compose(overrides, config_dir)))


def model_from(settings: Settings) -> Model:
    engines = [_engine(settings["engines"][name]) for name in engine_names(settings)]
    return build(
        {
            "annotator": settings["annotator"],
            "cascade": {"engines": engines, "combiner": settings["combiner"], "order": settings["order"]},
            "claims": settings.get("claims"),
            "objective": settings["objective"],
            "seed": settings["seed"],
        },
        Model,
    )


def engine_names(settings: Settings) -> list[str]:
    names = str(settings["engine"]).split("+")
    if "" in names:
        raise SettingError(
            f"engine={settings['engine']} lacks a name. Join names with +, as in engine=lex+neg."
        )
    for name in names:
        if name not in settings["engines"]:
            raise unknown_name("engine", name, settings["engines"])
    return [name for name in names if settings["engines"][name].get("enabled", True)]


def engine_of(key: str) -> str | None:
    """The engine that an override's key belongs to, if to one alone."""
    root, *rest = key.split(".")
    return rest[0] if root == "engines" and rest else "general" if root in ("algorithm", "cost") else None


def algorithm_settings(name: str) -> Any:
    """The file of that name in the config group, so that an ensemble can name its members' algorithms."""
    hydra = GlobalHydra.instance()
    loaders = [config_loader(), *([hydra.config_loader()] if hydra.is_initialized() else [])]
    for source in (source for loader in loaders for source in loader.get_sources()):
        if source.is_config(f"algorithm/{name}"):
            return _file_of(source, f"algorithm/{name}")
    raise unknown_name("algorithm", name, loaders[-1].get_group_options("algorithm"))


@cache
def _file_of(source: ConfigSource, path: str) -> Any:
    with plain_errors():
        return migrate_settings(OmegaConf.to_container(source.load_config(path).config))


def _engine(settings: Settings) -> Settings:
    engine = {name: value for name, value in settings.items() if name != "enabled"}
    if isinstance(engine.get("members"), list):
        engine["members"] = [_member(member, engine) for member in engine["members"]]
    return engine


def _member(member: Any, engine: Settings) -> Settings:
    """A member lists only where it differs from the engine's own algorithm and costs."""
    if not isinstance(member, dict) or not isinstance(member.get("cost", {}), dict):
        raise SettingError(
            f"The ensemble member {member!r} must look like {{algorithm:tree,cost:{{idf:false}}}}."
        )
    algorithm = member.get("algorithm", engine["algorithm"])
    if isinstance(algorithm, str):
        named = algorithm_settings(algorithm)
        algorithm = engine["algorithm"] if named[TARGET] == engine["algorithm"][TARGET] else named
    return member | {
        "algorithm": algorithm,
        "cost": engine["cost"] | member.get("cost", {}),
    }
