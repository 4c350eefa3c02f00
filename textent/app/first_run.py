"""A first run builds WordNet's rules in a second process, while this one parses and compiles."""

import logging
import subprocess
import sys
from contextlib import suppress

from textent.components import build, describe
from textent.corpora.datasets import Dataset
from textent.errors import TextentError
from textent.model import Model
from textent.resources.cache import can_cache_new_arrays
from textent.rules.book import WORDNET_TABLE, rule_sources
from textent.runtime.progress import without_progress
from textent.runtime.workers import allowed_workers, worker_limit
from textent.stored.model_folder import with_rule_settings

_PAIRS_TO_COMPILE_ON = 64


def fill_caches(model: Model, dataset: Dataset) -> None:
    """Do a first run's slow steps side by side. They only fill caches, and change no result."""
    cores = allowed_workers()
    if cores < 2 or not _reads_wordnet(model) or not can_cache_new_arrays(WORDNET_TABLE):
        return
    logging.getLogger(__name__).info("Building the rules of WordNet, once.")
    # A new interpreter, because a fork would inherit the dead threads of an earlier download.
    command = [sys.executable, "-P", "-m", "textent.rules.wordnet_process"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as builder:
        try:
            with without_progress(), worker_limit(cores - 1):
                _parse_and_compile(model, dataset)
            builder.wait()
        finally:
            builder.terminate()


def _reads_wordnet(model: Model) -> bool:
    settings = [getattr(engine, "rules", ()) for engine in model.cascade.engines if _is_built_in(engine)]
    return model.annotator.language == "en" and any("wordnet" in rule_sources(one) for one in settings)


def _is_built_in(component: object) -> bool:
    return type(component).__module__.startswith("textent.")


def _parse_and_compile(model: Model, dataset: Dataset) -> None:
    model.annotate([*dataset.train, *(dataset.test or ())])
    # Training a copy on a few pairs compiles the kernels that the run needs. Users' own code is not run twice.
    if all(map(_is_built_in, [*model.cascade.engines, model.cascade.combiner])):
        copy = build(with_rule_settings(describe(model), lambda _: ["builtin"]), Model)
        sample = dataset.train[:: max(len(dataset.train) // _PAIRS_TO_COMPILE_ON, 1)]
        with suppress(TextentError):
            copy.fit(sample, dataset.ways)
            copy.explain(sample)
