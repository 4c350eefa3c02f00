"""What a search logs to MLflow: its options at the start, its progress, and at the end its finalists."""

import shlex
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from textent.app.invocation import Invocation
from textent.app.parameters import as_typed_value, data_parameters, parameters_of
from textent.app.search_plan import SearchPlan
from textent.app.tracking import TrackedRun
from textent.reports.search import progress_of
from textent.search.shards import Search
from textent.search.space import Gene

_SECONDS_BETWEEN_REPORTS = 5.0
_VALUES_LISTED = 12


def search_parameters(plan: SearchPlan, choices: dict[str, str | None]) -> dict[str, object]:
    """Return what is fixed, the sweeper's options, and under `space.` each gene's values."""
    genes = {gene.key for gene in plan.genes.genes}
    fixed = {key: plan.settings[key] for key in ("data", "objective", "seed", "engine", "rules", "language")}
    chosen = {group: choices.get(group) for group in ("experiment", "annotator", "combiner")}
    options = {"space": plan.space or "", "fitness": plan.fitness, "selection": plan.selection}
    if not plan.exhaustive:
        options |= {f"genetic.{name}": value for name, value in asdict(plan.genetic).items()}
    return {
        **{name: value for name, value in parameters_of(fixed, chosen).items() if name not in genes},
        **data_parameters(plan.dataset.name),
        "hydra.sweeper": "exhaustive" if plan.exhaustive else "pygad",
        **{f"hydra.sweeper.{name}": value for name, value in options.items() if value != ""},
        **{f"space.{gene.key}": _values(gene) for gene in plan.genes.genes},
        "configurations": plan.genes.size,
    }


@contextmanager
def tracked_progress(parent: TrackedRun, search: Search) -> Iterator[None]:
    """Log the journal's counts every few seconds, so that the page shows them whichever launcher runs the shards."""
    stop, steps = threading.Event(), count()

    def report() -> None:
        rows = progress_of(search)
        best = {f"best_so_far.{row.algorithm}": row.best for row in rows if row.best is not None}
        parent.log(metrics={"evaluated": sum(row.evaluated for row in rows)} | best, step=next(steps))

    def report_until_stopped() -> None:
        while not stop.wait(_SECONDS_BETWEEN_REPORTS):
            report()

    parent.log({"hydra.sweeper.algorithms": [name for name in search.algorithms if name]})
    reporter = threading.Thread(target=report_until_stopped)
    reporter.start()
    try:
        yield
    finally:
        stop.set()
        reporter.join()
        report()


def track_results(
    parent: TrackedRun,
    plan: SearchPlan,
    summary: dict[str, Any],
    held_out: dict[str, float],
    files: Sequence[Path],
    folder: Path,
) -> None:
    curves = {
        f"fitness_curve.{finalist['algorithm']}": finalist["curve"] for finalist in summary["finalists"]
    }
    parent.log(
        {"selection": summary["selection"], "winner": summary["command"]},
        {name: summary[name] for name in ("fitness", "estimate", "seconds")} | curves | held_out,
        files,
    )
    own_configs = ["--config-dir", plan.config_dir] if plan.config_dir else []
    for finalist in summary["finalists"]:
        command = shlex.join(["textent", "run", *finalist["overrides"], *own_configs])
        invocation = Invocation(f"best {finalist['algorithm']}", command, folder)
        chosen = dict(override.split("=", 1) for override in finalist["overrides"])
        parameters = chosen | data_parameters(plan.dataset.name)
        with TrackedRun(plan.settings["tracking"], invocation, parameters, parent.run_id()) as child:
            child.log(metrics={"fitness": finalist["fitness"]})


def _values(gene: Gene) -> str:
    values = list(map(as_typed_value, gene.values))
    if len(values) > _VALUES_LISTED:
        return f"{len(values):,} values from {values[0]} to {values[-1]}"
    return ",".join(values)
