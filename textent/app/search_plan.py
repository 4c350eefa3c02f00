"""From a sweeper's options and arguments to a search. A plan is plain data, so a shard can run anywhere."""

import copy
import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import IntervalSweep, Override, QuotedString, Transformer
from msgspec import Meta
from omegaconf import DictConfig, OmegaConf

from textent.algorithms.algorithm import Algorithm
from textent.annotation.annotator import Annotator
from textent.app.composition import algorithm_settings, engine_names, engine_of, model_from
from textent.app.configuration import (
    CONFIG_FOLDER,
    SAVED,
    Settings,
    compose,
    config_loader,
    plain_errors,
    register_configs,
    settings_of,
)
from textent.app.overrides import as_typed, override_value
from textent.components import Component, build, describe
from textent.corpora.datasets import Dataset, dataset_from
from textent.costs.scheme import CostScheme
from textent.errors import DataError, SettingError, unknown_name
from textent.model import Model
from textent.resources.text_files import read_text
from textent.rules.book import file_digest, rule_sources
from textent.search.cost_batches import cost_setting
from textent.search.fitness import CROSS_VALIDATED, TRAINING
from textent.search.genetic import Evolution
from textent.search.journal import Journal
from textent.search.scorer import GenomeScorer
from textent.search.selection import Strategy
from textent.search.shards import Search
from textent.search.space import Assignment, Gene, Space

INTERVAL_STEPS = 200
_MOST_VALUES = 2**16 - 1
_VALUES_CHECKED = 8
_NOT_GENES = ("data", "objective", "seed", "tracking", "breakdown")
"""Scores under different values of these could not be compared."""


@dataclass(kw_only=True)
class SearchPlan(Component):
    exhaustive: bool
    algorithms: list[str] | None = None
    space: str | None = None
    fitness: Literal["cross_validation", "training"] = "cross_validation"
    selection: Strategy = "stack"
    refit: bool = False
    threads: Annotated[int, Meta(ge=1)] | None = None
    genetic: Evolution = field(default_factory=Evolution)
    arguments: list[str] = field(default_factory=list)
    config_dir: str | None = None

    def __post_init__(self) -> None:
        self.notes: list[str] = []
        self.own_folder = Path(self.config_dir) if self.config_dir else None
        self._configs: dict[tuple[str, ...], DictConfig] = {}
        self._lock = threading.Lock()
        if register_configs(self.own_folder) == SAVED:
            raise SettingError("A search cannot start from a run's saved config. Give the run's overrides.")
        with plain_errors():
            parser = OverridesParser.create(config_loader(self.own_folder))
            given = parser.parse_overrides(self.arguments)
            swept = any(
                override.is_sweep_override() and override.key_or_group != "algorithm" for override in given
            )
            declared = (
                []
                if swept and self.space is None
                else parser.parse_overrides(_read_space(self.space or "default"))
            )
            overrides = {override.key_or_group: override for override in [*declared, *given]}
        if chosen := overrides.pop("algorithm", None):
            self.algorithms = self.algorithms or list(
                _gene(chosen).values if chosen.is_sweep_override() else [str(chosen.value())]
            )
        self.fixed = [
            str(override.input_line) for override in overrides.values() if not override.is_sweep_override()
        ]
        # A lone algorithm is composed like any override, so that its own settings can be pinned or searched.
        self._lone = self.algorithms[:1] if self.algorithms and len(self.algorithms) == 1 else []
        self.genes = Space(
            [_gene(override) for override in overrides.values() if override.is_sweep_override()]
        )
        if not self.genes.genes:
            raise SettingError("The space has no genes. Give some, such as 'cost.insertion=interval(0.5,2)'.")

    @cached_property
    def settings(self) -> Settings:
        """Those of the first genome."""
        return self.settings_for({gene.key: gene.values[0] for gene in self.genes.genes})

    @cached_property
    def dataset(self) -> Dataset:
        return dataset_from(self.settings["data"])

    def overrides_for(self, assignment: Assignment) -> list[str]:
        """The complete list that reproduces a system."""
        given = {override.partition("=")[0].lstrip("+") for override in self.fixed}
        implied = {"data": self.settings["data"]["name"], "seed": self.settings["seed"]}
        replaced = ("tracking", *(f"{key}=" for key in assignment))
        fixed = [override for override in self.fixed if not override.startswith(replaced)]
        return (
            _as_overrides({key: value for key, value in implied.items() if key not in given})
            + fixed
            + _as_overrides(assignment)
        )

    def final(self, winner: Assignment) -> Assignment:
        """With `refit`, a winner that has the staged combiner gets the exact one."""
        is_staged = "combiner=staged" in self.overrides_for(winner)
        return winner | {"combiner": "learned"} if self.refit and is_staged else winner

    def settings_for(self, assignment: Assignment) -> Settings:
        """Hydra takes a tenth of a second to compose, so it does so once for each choice of config groups."""
        with self._lock, plain_errors():
            groups = {
                key: value for key, value in assignment.items() if key in self._groups and key != "algorithm"
            }
            chosen = tuple(_as_overrides(groups))
            if chosen not in self._configs:
                self._configs[chosen] = compose(
                    [*self.fixed, *chosen, *(f"algorithm={name}" for name in self._lone)], self.own_folder
                )
            config = copy.deepcopy(self._configs[chosen])
            for key, value in assignment.items():
                if key == "algorithm":
                    config.algorithm = config.algorithm if self._lone else algorithm_settings(value)
                elif key not in groups:
                    if OmegaConf.select(config, key, default=...) is ...:
                        raise SettingError(
                            f"The gene {key} is not a setting. `textent run --help` lists every setting."
                        )
                    OmegaConf.update(config, key, value, merge=False)
            return settings_of(config)

    def model_for(self, assignment: Assignment) -> Model:
        return model_from(self.settings_for(assignment))

    def search(self, journal_folder: Path) -> Search:
        running = "+".join(map(str, dict(self.genes.genes).get("engine", [self.settings["engine"]]))).split(
            "+"
        )
        for gene in self.genes.genes:
            if (engine := engine_of(gene.key)) and engine not in running:
                raise SettingError(
                    f"The gene {gene.key} belongs to the {engine} engine. Add that to engine=, or search another space."
                )
            if name := cost_setting(gene.key):
                for value in gene.values:
                    build({name: value}, CostScheme)
            else:
                for value in (*gene.values[:_VALUES_CHECKED], *gene.values[_VALUES_CHECKED:][-1:]):
                    self.model_for({gene.key: value})
        seed = self.model_for({}).seed
        scorer = GenomeScorer(self.genes, self.model_for, self.dataset.train, self.dataset.ways, seed)
        kind = TRAINING if self.fitness == "training" else CROSS_VALIDATED
        evolution = None if self.exhaustive else self.genetic
        return Search(scorer, Journal(journal_folder), self._algorithms(), kind, evolution, seed)

    def identity(self, search: Search) -> dict[str, Any]:
        """All that decides the scores in a journal."""
        named = [
            self.settings["rules"],
            *(engine.get("rules", []) for engine in self.settings["engines"].values()),
        ]
        named += [
            value for key, values in self.genes.genes if key.split(".")[-1] == "rules" for value in values
        ]
        files = sorted(
            {source for rules in named for source in rule_sources(rules) if isinstance(source, Path)}
        )
        return {
            "training data": [self.dataset.digests["train"], self.dataset.ways],
            "settings": describe(self.model_for({}), trained=False),
            "rule files": list(map(file_digest, files)),
            "space": self.genes.genes,
            "algorithms": search.algorithms,
            "fitness": self.fitness,
            "sweeper": "exhaustive" if self.exhaustive else describe(self.genetic),
        }

    @cached_property
    def _groups(self) -> list[str]:
        return config_loader(self.own_folder).list_groups("")

    def _algorithms(self) -> list[str | None]:
        if "general" not in engine_names(self.settings_for({})) and "engine" not in dict(self.genes.genes):
            return [None]
        if self.settings["engines"]["general"]["members"]:
            return [None]
        if self.algorithms is not None:
            if not self.algorithms:
                raise SettingError(
                    "hydra.sweeper.algorithms is empty. Name at least one, as in [overlap,tree]."
                )
            for name in self.algorithms:
                self.model_for({"algorithm": name})
            return list(dict.fromkeys(self.algorithms))
        names = config_loader(self.own_folder).get_group_options("algorithm")
        annotator = build(self.settings["annotator"], Annotator)
        unserved = [
            name
            for name in names
            if build(algorithm_settings(name), Algorithm).needs_parse and not annotator.parses
        ]
        self.notes += [
            f"Skipping {name}, which needs a parse that annotator={annotator.name} does not make."
            for name in unserved
        ]
        return [name for name in names if name not in unserved]


def _as_overrides(assignment: Assignment) -> list[str]:
    return [f"{key}={override_value(value)}" for key, value in assignment.items()]


def _read_space(name: str) -> list[str]:
    """A space file maps each override's key to a sweep in Hydra's syntax, a list of values, or one value."""
    path = CONFIG_FOLDER / "space" / f"{name}.yaml"
    if not path.is_file():
        path = Path(name).expanduser()
    if not path.is_file():
        raise unknown_name(
            "space", name, [file.stem for file in CONFIG_FOLDER.glob("space/*.yaml")], ", or a file's path"
        )
    try:
        entries = yaml.load(read_text(path).replace("\xa0", " "), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise DataError(f"The space {path} is not valid YAML: {error}") from None
    if not isinstance(entries, dict) or any(isinstance(value, dict) for value in entries.values()):
        raise DataError(
            f"The space {path} must have a line for each setting, such as `cost.idf: choice(false, true)`."
        )
    overrides = [
        f"{key}=choice({','.join(map(str, value))})" if isinstance(value, list) else f"{key}={value}"
        for key, value in entries.items()
    ]
    return [as_typed(override, sweeps=True) for override in overrides]


def _gene(override: Override) -> Gene:
    key, sweep = override.key_or_group, override.value()
    if key.partition(".")[0] in _NOT_GENES:
        raise SettingError(
            f"{key} cannot be a gene, as its scores could not be compared. Run one search for each value."
        )
    if isinstance(sweep, IntervalSweep):
        start, end = sweep.start or 0, sweep.end or 0
        if "log" in sweep.tags and min(start, end) <= 0:
            raise SettingError(f"The logarithmic interval of {key} must be above 0.")
        spaced = (np.geomspace if "log" in sweep.tags else np.linspace)(start, end, INTERVAL_STEPS + 1)
        return Gene(key, tuple(dict.fromkeys(float(f"{value:.6g}") for value in spaced)))
    values = []
    for value in override.sweep_iterator(Transformer.identity):
        values.append(value.text if isinstance(value, QuotedString) else value)
        if len(values) > _MOST_VALUES:
            raise SettingError(
                f"{key} has more than {_MOST_VALUES:,} values. Use an interval, or a larger step."
            )
    return Gene(key, tuple(values))
