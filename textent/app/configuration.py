"""Where the config files are, and how overrides compose them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.utils import create_config_search_path
from hydra.core.config_loader import ConfigLoader
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException, MissingConfigException, OverrideParseException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from textent.errors import SettingError, TextentError, unknown_name

Settings = dict[str, Any]

_PACKAGE = Path(__file__).parent.parent
CONFIG_FOLDER = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package in a wheel, and beside it in a clone."""

# Hydra looks for sweepers in this namespace alone, once, when it first needs a plugin.
sys.path.append(str(_PACKAGE / "_plugins"))


def register_engines(own_folder: Path | None = None) -> None:
    """`engine=lex+neg` cannot be a config group, so every engine's file is loaded, under `engines.<name>`."""
    folders = [CONFIG_FOLDER] if own_folder is None else [CONFIG_FOLDER, own_folder]
    for path in own_folder.glob("*/*.yaml") if own_folder else ():
        if (CONFIG_FOLDER / path.parent.name / path.name).exists() and not CONFIG_FOLDER.samefile(
            path.parent.parent
        ):
            raise SettingError(
                f"{path} has the name of a built-in config, which Hydra would use instead. Rename it."
            )
    paths = [path for folder in folders for path in sorted(folder.glob("engines/*.yaml"))]
    engines = {path.stem: _engine_file(path) | {"enabled": True} for path in paths}
    # One node, because Hydra takes about 10 ms for each file in each composition.
    ConfigStore.instance().store("every_engine", {"engines": engines})


def _engine_file(path: Path) -> Settings:
    try:
        return msgspec.yaml.decode(path.read_bytes(), type=Settings)
    except msgspec.DecodeError as error:
        raise SettingError(f"{path} must map an engine's settings to their values: {error}") from None


@cache
def config_loader(own_folder: Path | None = None) -> ConfigLoader:
    """Apart from Hydra's global state, so that it works inside a job or a user's own Hydra app."""
    search_path = create_config_search_path(str(CONFIG_FOLDER))
    if own_folder is not None:
        search_path.prepend(
            "command-line", f"file://{own_folder.resolve()}", SearchPathQuery(provider="schema")
        )
    return ConfigLoaderImpl(search_path)


def compose(overrides: Sequence[str], own_folder: Path | None = None) -> DictConfig:
    register_engines(own_folder)
    with plain_errors():
        config = config_loader(own_folder).load_configuration(
            "config", [quoted_if_needed(override) for override in overrides], RunMode.RUN, from_shell=False
        )
    OmegaConf.set_struct(config, None)
    del config["hydra"]
    return config


def settings_of(config: DictConfig) -> Settings:
    """The resolved config as plain data, without Hydra's own node."""
    keys = [str(key) for key in config if key != "hydra"]
    with plain_errors():
        resolved = OmegaConf.to_container(
            OmegaConf.masked_copy(config, keys), resolve=True, throw_on_missing=True
        )
    return cast(Settings, resolved)


def quoted_if_needed(override: str) -> str:
    """Hydra's grammar refuses accents and brackets in a bare value, which paths often have."""
    key, equals, value = override.partition("=")
    is_path = key.lstrip("+").startswith(
        ("data.", "rules", "hydra.run.dir", "hydra.sweep.dir", "tracking.", "annotator.model")
    )
    if equals and is_path and not value.startswith(("[", "'", '"')):
        try:
            OverridesParser.create().parse_override(override)
        except (HydraException, OverrideParseException):
            return f"{key}={QuotedString(value, Quote.single).with_quotes()}"
    return override


def override_value(value: object) -> str:
    """A value in Hydra's override grammar."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{override_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(override_value, value))}]"
    if isinstance(value, str | Path):
        bare = str(value).isascii() and str(value).replace("+", "_").isidentifier()
        return str(value) if bare else QuotedString(str(value), Quote.single).with_quotes()
    return "null" if value is None else str(value).lower()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Hydra's and OmegaConf's complaints are about the user's settings, and need no traceback."""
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
