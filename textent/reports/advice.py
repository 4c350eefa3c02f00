"""Explain the errors that follow from how a run's system was composed, and suggest a command that fixes them."""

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
    """Return advice on the run's errors. `engine` and `combiner` are its settings, and `command` started it."""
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
            causes.append(f"An engine explained part of H, and nothing checked the rest (errors: {count:,}).")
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
    """Return whether only specialised engines fired on a wrong entailment, so that the rest of H went unchecked."""
    fired = [result for result in error.results if result.outcome is not Outcome.NEUTRAL]
    specialised = all(any(edit.phenomenon for edit in result.edits) for result in fired)
    return (
        error.label is Label.ENTAILMENT and error.pair.gold is Label.UNKNOWN and bool(fired) and specialised
    )
