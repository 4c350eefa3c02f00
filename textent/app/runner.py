"""One run: train, evaluate, write the run's folder, show the results and track them."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import yaml

from textent.annotation.corpus import AnnotatedPairs
from textent.app.composition import model_from
from textent.app.configuration import Settings
from textent.app.credentials import without_credentials
from textent.app.first_run import fill_caches
from textent.app.invocation import Invocation
from textent.app.output_folder import check_inputs, replacing
from textent.app.parameters import data_parameters, parameters_of
from textent.app.record import RECORD, record_of, revisions_in, write_record
from textent.app.tracking import TrackedRun
from textent.components import describe
from textent.corpora.datasets import Dataset, dataset_from
from textent.engines.engine import Measurement
from textent.errors import DataError, SettingError, unknown_name
from textent.evaluation.scores import score, score_labels
from textent.learning.training import assign_folds, text_numbers
from textent.model import Model, gold_codes
from textent.pairs import Pair
from textent.reports.advice import advice_on
from textent.reports.run import RunReport
from textent.reports.run_folder import METRICS, PREDICTIONS, REPORT, write_run
from textent.reports.summary import print_advice, print_summary
from textent.reports.terminal import RunConsole, plain
from textent.runtime.arrays import Integers
from textent.verdicts import Prediction

Annotate = Callable[[Model, Sequence[Pair]], AnnotatedPairs]
"""Gives the annotated training pairs, which a search has already."""
_CONFIGS = ".hydra"
_RESULTS = ("model", RECORD, PREDICTIONS, REPORT, METRICS)
_ONE_TEXT = "All training pairs have one text, so cross-validation says nothing about other texts."


def run(
    settings: Settings,
    invocation: Invocation,
    configs: Mapping[str, str] | None,
    *,
    brief: bool = False,
    parent: str | None = None,
    annotate: Annotate = Model.annotate,
) -> RunReport:
    """Do one run, and return its report.

    `configs` is the YAML to save in `.hydra`, by name. It is None if Hydra was told to save that itself.
    """
    console, started, folder = RunConsole(), time.perf_counter(), invocation.folder
    parameters = parameters_of(settings, invocation.choices)
    with TrackedRun(settings["tracking"], invocation, parameters, parent) as tracked:
        check_folder(folder, settings)
        model = model_from(settings)
        dataset = dataset_from(settings["data"])
        parameters |= data_parameters(dataset.name)
        fill_caches(model, dataset)
        report = train_and_save(model, dataset, settings, invocation, configs, annotate)
        if brief:
            seconds = time.perf_counter() - started
            console.print(plain(f"{invocation.name}: done in {seconds:.1f} s", "dim"), soft_wrap=True)
        else:
            print_summary(console, report)
            print_advice(
                console,
                advice_on(report, settings["engine"], invocation.choices.get("combiner"), invocation.command),
            )
            console.print(plain(f"Report  {folder / REPORT}"), soft_wrap=True)
        tracked.log_results(report, dataset)
    if not parent:
        tracked.print_link()
    return report


def train_and_save(
    model: Model,
    dataset: Dataset,
    settings: Settings,
    invocation: Invocation,
    configs: Mapping[str, str] | None,
    annotate: Annotate = Model.annotate,
) -> RunReport:
    columns = breakdown_columns(settings["breakdown"], dataset)
    record = record_of(settings, invocation, dataset)
    report = evaluate(model, dataset, columns, invocation.name, invocation.overrides, annotate)
    record.models = revisions_in(describe(model))
    with replacing(invocation.folder, (_CONFIGS, *_RESULTS) if configs else _RESULTS) as draft:
        if configs:
            overrides = yaml.safe_dump(list(invocation.overrides))
            _save_configs(draft / _CONFIGS, {**configs, "overrides": overrides})
        model.save(draft / "model")
        write_record(draft, record)
        write_run(draft, report)
    return report


def check_folder(folder: Path, settings: Settings) -> None:
    """Raise `SettingError` if a run in this folder would replace its own input, or files that no run wrote."""
    check_inputs(folder, _RESULTS, settings)
    holds_run = (folder / _CONFIGS).is_dir() or (folder / "model" / "model.json").is_file()
    if not holds_run and (taken := [name for name in _RESULTS if (folder / name).exists()]):
        raise SettingError(
            f"{folder} holds no earlier run, but it has {', '.join(taken)}, which a run would replace. "
            "Choose another folder."
        )


def _save_configs(folder: Path, configs: Mapping[str, str]) -> None:
    folder.mkdir()
    for stem, text in configs.items():
        (folder / f"{stem}.yaml").write_text(without_credentials(text), "utf-8")


def evaluate(
    model: Model,
    dataset: Dataset,
    columns: Sequence[str],
    name: str,
    overrides: Sequence[str],
    annotate: Annotate,
) -> RunReport:
    pairs = dataset.train
    model.ways, codes = gold_codes(pairs, dataset.ways)
    folds = _checked_folds(pairs, codes, model.seed) if dataset.test is None else None
    model.cascade.prepare(model.annotator)
    measurements = model.cascade.measure(annotate(model, pairs))
    predictions = [] if folds is None else _out_of_fold(model, pairs, measurements, codes, folds)
    training = model.fit_calibrated(pairs, measurements, codes, np.arange(len(pairs)))
    if dataset.test is not None:
        predictions = model.explain(dataset.test)
    gold = [pair.gold for pair in dataset.train if pair.gold is not None]
    metrics = {
        "train": score_labels(gold, training.fitted, model.labels),
        "cross_validation": score_labels(gold, training.cross_validated, model.labels),
        "test": score(predictions, model.labels, columns),
    }
    one_text = not text_numbers([pair.text for pair in dataset.train]).any()
    return RunReport(
        name,
        dataset.name,
        model.labels,
        metrics,
        predictions,
        [*dataset.notes, *([_ONE_TEXT] if one_text else [])],
        list(overrides),
        dataset.test is None,
    )


def _checked_folds(pairs: Sequence[Pair], gold: Integers, seed: int) -> Integers:
    folds = assign_folds(pairs, gold, seed)
    if any(len(np.unique(gold[folds != fold])) < 2 for fold in np.unique(folds)):
        raise DataError(
            "Cross-validation needs at least two pairs of two labels, with different texts, since pairs "
            "that share a text are held out together. Add pairs, or give data.test=."
        )
    return folds


def _out_of_fold(
    model: Model, pairs: Sequence[Pair], measurements: Sequence[Measurement], gold: Integers, folds: Integers
) -> list[Prediction]:
    """Predict each fold with a model trained on the others."""
    predictions: dict[int, Prediction] = {}
    for fold in np.unique(folds):
        held = np.flatnonzero(folds == fold).tolist()
        model.fit_calibrated(pairs, measurements, gold, np.flatnonzero(folds != fold))
        predictions.update(zip(held, model.explain([pairs[row] for row in held]), strict=True))
    return [predictions[row] for row in range(len(pairs))]


def breakdown_columns(breakdown: str | Sequence[str], dataset: Dataset) -> list[str]:
    columns = list(map(str, breakdown if isinstance(breakdown, list) else filter(None, [breakdown])))
    present = {column for pair in dataset.test or dataset.train for column in pair.extra} | {"task"}
    for column in columns:
        if column not in present:
            raise unknown_name("breakdown column", column, present)
    return columns
