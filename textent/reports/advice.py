"""Errors of a run that follow from how its system was composed, and the command that addresses them."""

import shlex
from typing import NamedTuple

from textent.corpora.monothematic import bundled_names
from textent.edits import Outcome
from textent.labels import Label
from textent.reports.run import RunReport
from textent.verdicts import Prediction


class Advice(NamedTuple):
    causes: list[str]
    command: str
    """Empty if no cause is known."""


def advice_on(run: RunReport, engine: str, combiner: str | None, command: str) -> Advice:
    """`engine` and `combiner` are the run's settings of those names, and `command` is what started it."""
    errors = [each for each in run.predictions if run.is_right(each) is False]
    engines = engine.split("+")
    failed_tasks = {each.pair.extra.get("task") for each in errors}
    missing = [name for name in bundled_names() if name in failed_tasks - {*engines} and "+" not in name]
    causes = [f"The task {name} needs the engine {name}, which is not in this run." for name in missing]
    changes = {"engine": "+".join([*engines, *missing])} if missing else {}
    if combiner in ("vote", "sum"):
        if count := sum(map(_has_two_negatives, errors)):
            causes.append(f"Two negatives may cancel, which {combiner} ignores (errors: {count:,}).")
            changes["combiner"] = "logic"
        if count := sum(map(_is_partly_checked, errors)):
            causes.append(f"Some edits fitted, and the rest of H went unchecked (errors: {count:,}).")
            changes["combiner"] = "logic"
    # The next run must not replace this one's folder.
    dropped = {*changes, "hydra.run.dir"}
    program, verb, *kept = [word for word in shlex.split(command) if word.partition("=")[0] not in dropped]
    changed = [f"{key}={value}" for key, value in changes.items()]
    return Advice(causes, shlex.join([program, verb, *changed, *kept]) if changes else "")


def _has_two_negatives(error: Prediction) -> bool:
    negatives = sum(result.outcome is Outcome.NEGATIVE for result in error.results)
    return error.pair.gold is Label.ENTAILMENT and negatives == 2


def _is_partly_checked(error: Prediction) -> bool:
    """A specialised engine vouches for its own phenomenon only, and no other engine has spoken."""
    spoke = [result for result in error.results if result.outcome is not Outcome.NEUTRAL]
    specialised = all(any(edit.phenomenon for edit in result.edits) for result in spoke)
    return (
        error.label is Label.ENTAILMENT and error.pair.gold is Label.UNKNOWN and bool(spoke) and specialised
    )
