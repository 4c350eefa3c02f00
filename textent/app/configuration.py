"""Where the config files are, and how overrides compose them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
from hydra import initialize_config_dir
from hydra.core.config_loader import ConfigLoader
from hydra.core.config_search_path import ConfigSearchPath, SearchPathQuery
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, MissingConfigException
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from hydra.version import VersionBase
from omegaconf import DictConfig, ListConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from textent.app.overrides import as_typed
from textent.errors import SettingError, TextentError, unknown_name
from textent.stored.format_1 import migrate_settings

Settings = dict[str, Any]

_PACKAGE = Path(__file__).parent.parent
CONFIG_FOLDER = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""The built-in configs, which are inside the package in a wheel, and beside it in a clone."""
PRIMARY = "config"
SAVED = "saved_run"
"""The name under which the config in a run's folder is composed."""

# Hydra looks for sweepers in this namespace alone, once, when it first needs a plugin.
sys.path.append(str(_PACKAGE / "_plugins"))


def register_configs(own_folder: Path | None = None, primary: str = PRIMARY) -> str:
    """Give Hydra the configs that it would not find itself, and return the name of the one to compose."""
    if own_folder is not None and not own_folder.is_dir():
        raise SettingError(f"The config folder {own_folder} does not exist.")
    if own_folder is None or own_folder.samefile(CONFIG_FOLDER):
        _register_engines([CONFIG_FOLDER])
        return primary
    own_primary = _file_of(own_folder, primary)
    if is_saved_config(own_folder, primary):
        _register_saved(_settings_in(own_primary))
        return SAVED
    for path in [*filter(Path.is_file, [own_primary]), *own_folder.glob("*/*.yaml")]:
        if (CONFIG_FOLDER / path.relative_to(own_folder)).exists():
            raise SettingError(
                f"{path} has the name of a built-in config, which Hydra would use instead. Rename it."
            )
    if (own_folder / ".hydra" / own_primary.name).is_file():
        raise SettingError(
            f"{own_folder} is a run's folder. To repeat the run, name {own_folder / '.hydra'}."
        )
    _register_engines([CONFIG_FOLDER, own_folder])
    return primary


def is_saved_config(folder: Path, name: str) -> bool:
    """Return whether the file is a whole composed config, as a run saves it, and not a list of parts to compose."""
    path = _file_of(folder, name)
    return path.is_file() and _settings_in(path).keys() & {"defaults", "engines"} == {"engines"}


def _file_of(folder: Path, name: str) -> Path:
    return folder / f"{name.removesuffix('.yaml')}.yaml"


def _register_saved(settings: Settings) -> None:
    """Register a run's saved config, with Hydra's own settings added, which are all that it lacks."""
    built_in = _settings_in(CONFIG_FOLDER / f"{PRIMARY}.yaml")
    defaults = ["_self_", *(entry for entry in built_in["defaults"] if "override hydra/" in str(entry))]
    ConfigStore.instance().store(SAVED, {"defaults": defaults, "hydra": built_in["hydra"]} | settings)


def _register_engines(folders: Sequence[Path]) -> None:
    """Register every engine's file under `engines.<name>`, since `engine=lex+neg` cannot be a config group."""
    paths = [path for folder in folders for path in sorted(folder.glob("engines/*.yaml"))]
    engines = {path.stem: _settings_in(path) | {"enabled": True} for path in paths}
    # One node, because Hydra takes about 10 ms for each file in each composition.
    ConfigStore.instance().store("every_engine", {"engines": engines})


def _settings_in(path: Path) -> Settings:
    try:
        return msgspec.yaml.decode(path.read_bytes(), type=Settings)
    except msgspec.DecodeError as error:
        raise SettingError(f"{path} must map settings to their values: {error}") from None


class _OwnFolder(SearchPathPlugin):
    """Does for `config_loader` what --config-dir does on the command line."""

    folder: Path | None = None

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        if self.folder is not None:
            search_path.prepend("command-line", f"file://{self.folder}", SearchPathQuery(provider="schema"))


def config_loader(own_folder: Path | None = None) -> ConfigLoader:
    return _loader(own_folder and own_folder.resolve())


@cache
def _loader(own_folder: Path | None) -> ConfigLoader:
    """Return a loader that leaves Hydra's global state alone, so that it works in a job or a user's Hydra app."""
    state, versions = GlobalHydra.instance(), VersionBase.instance()
    running, version_base = state.hydra, versions.version_base
    Plugins.instance().register(_OwnFolder)
    try:
        state.clear()
        _OwnFolder.folder = own_folder
        initialize_config_dir(str(CONFIG_FOLDER), "textent", version_base="1.3")
        return state.config_loader()
    finally:
        _OwnFolder.folder, state.hydra, versions.version_base = None, running, version_base


def compose(overrides: Sequence[str], own_folder: Path | None = None) -> DictConfig:
    return compose_with_choices(overrides, own_folder)[0]


def compose_with_choices(
    overrides: Sequence[str], own_folder: Path | None = None
) -> tuple[DictConfig, dict[str, str | None]]:
    """Return the config, and the file chosen from each config group."""
    own_folder = own_folder and own_folder.expanduser()
    primary = register_configs(own_folder)
    with plain_errors():
        config = config_loader(own_folder).load_configuration(
            primary, [as_typed(override) for override in overrides], RunMode.RUN, from_shell=False
        )
    choices = dict(config.hydra.runtime.choices)
    OmegaConf.set_struct(config, None)
    del config["hydra"]
    find_own_rules(config, own_folder)
    return config, choices


def rule_settings(config: DictConfig) -> dict[str, list[str]]:
    """Return the names and paths in each `rules` setting that does not take its value from another."""
    nodes = {"": config, "combiner.": config.get("combiner")}
    nodes |= {f"engines.{name!s}.": engine for name, engine in config.get("engines", {}).items()}
    found = {
        f"{prefix}rules": node.rules
        for prefix, node in nodes.items()
        if isinstance(node, DictConfig)
        and node.get("rules")
        and not OmegaConf.is_interpolation(node, "rules")
    }
    return {
        key: list(map(str, value)) if isinstance(value, ListConfig) else _parts(str(value))
        for key, value in found.items()
    }


def find_own_rules(config: DictConfig, own_folder: Path | None) -> None:
    """Point rule files that are not in the current folder at those of the same name in the config folder."""
    if own_folder is None:
        return
    for key, parts in rule_settings(config).items():
        files = [part for part in parts if Path(part).suffix and not Path(part).expanduser().exists()]
        if found := {
            file: str(own_folder.absolute() / file) for file in files if (own_folder / file).is_file()
        }:
            OmegaConf.update(config, key, [found.get(part, part) for part in parts], merge=False)


def _parts(rules: str) -> list[str]:
    return [rules] if Path(rules).is_file() else rules.split("+")


def settings_of(config: DictConfig) -> Settings:
    """Return the resolved config as plain data, without Hydra's own node."""
    keys = [str(key) for key in config if key != "hydra"]
    with plain_errors():
        resolved = OmegaConf.to_container(
            OmegaConf.masked_copy(config, keys), resolve=True, throw_on_missing=True
        )
    return cast(Settings, migrate_settings(resolved))


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn the errors of Hydra and OmegaConf into `SettingError`s, which are printed without a traceback."""
    try:
        yield
    except MissingConfigException as error:
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        if error.options:
            raise unknown_name(group, name, error.options) from None
        raise SettingError(str(error).split("\n\nConfig search path")[0]) from None
    except (HydraException, OmegaConfBaseException) as error:
        if isinstance(error.__cause__, TextentError):
            raise error.__cause__ from None
        message = str(error).split("\nTo append to your config")[0]
        remedy = "`textent run --help` lists every setting."
        raise SettingError(f"{message.rstrip('.')}. {remedy}") from None
