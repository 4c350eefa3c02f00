"""A search's winner as a preset, with copies of the user's config and rule files that it needs."""

import shutil
from pathlib import Path
from typing import Any, cast

import yaml
from omegaconf import DictConfig, OmegaConf

from textent.app.configuration import Settings, config_loader, rule_settings
from textent.app.inputs import exists_here
from textent.rules.book import file_digest, rule_sources

PRESET = "experiment/winner.yaml"
_AS_PRESET = "experiment=winner"


class Preset:
    def __init__(
        self, overrides: list[str], winner: DictConfig, own_folder: Path | None, folder: Path
    ) -> None:
        self._overrides, self._winner = overrides, winner
        self._groups = config_loader(own_folder).list_groups("")
        self._copies = _own_configs(own_folder, folder)
        if own_folder and _AS_PRESET in overrides:
            # The search began from an earlier winner, whose name the new one takes.
            earlier = f"winner_{file_digest(own_folder / PRESET)[:8]}"
            self._copies[f"experiment/{earlier}.yaml"] = own_folder / PRESET
            self._overrides = [f"experiment={earlier}" if each == _AS_PRESET else each for each in overrides]
        self._rules: dict[str, list[str]] = {}
        for key, parts in rule_settings(winner).items():
            sources = [rule_sources([part])[0] if exists_here(part) else part for part in parts]
            files = {source: _copy_name(source) for source in sources if isinstance(source, Path)}
            if files:
                self._rules[key] = [files[each] if isinstance(each, Path) else each for each in sources]
                self._copies |= {name: path for path, name in files.items() if not (folder / name).exists()}

    @property
    def names(self) -> list[str]:
        """The files that `write` makes."""
        return [*self._copies, PRESET]

    def write(self, folder: Path) -> None:
        for name in self.names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, source in self._copies.items():
            shutil.copyfile(source, folder / name)
        (folder / PRESET).write_text(self._text(), "utf-8")

    def _text(self) -> str:
        defaults: list[Any] = []
        values = OmegaConf.create()
        for key, _, value in (override.lstrip("+").partition("=") for override in self._overrides):
            if key == "experiment":
                defaults.insert(0, value)
            elif key in self._groups:
                defaults.append({f"override /{key}": value})
            else:
                chosen = OmegaConf.select(self._winner, key)
                is_node = OmegaConf.is_config(chosen)
                OmegaConf.update(
                    values, key, OmegaConf.to_container(chosen, resolve=True) if is_node else chosen
                )
        for key, sources in self._rules.items():
            OmegaConf.update(values, key, sources, merge=False)
        body = {"defaults": defaults} | cast(Settings, OmegaConf.to_container(values))
        return "# @package _global_\n" + yaml.safe_dump(
            body, sort_keys=False, default_flow_style=None, allow_unicode=True
        )


def _copy_name(rules: Path) -> str:
    return f"rules/{file_digest(rules)[:8]}/{rules.name}"


def _own_configs(own_folder: Path | None, folder: Path) -> dict[str, Path]:
    """Hydra takes only one --config-dir, so the preset's folder must hold the user's configs too."""
    if own_folder is None or folder.samefile(own_folder):
        return {}
    found = {path.relative_to(own_folder).as_posix(): path for path in own_folder.glob("*/*.yaml")}
    return {name: path for name, path in found.items() if name != PRESET}
