"""Whether a repeated run gave the results of the first."""

import math
from pathlib import Path

import msgspec
from rich.console import Console

from textent.errors import DataError
from textent.evaluation.comparison import METRIC_NAMES
from textent.reports.run_folder import PREDICTIONS, read_metrics, read_rows
from textent.reports.terminal import plain

_SPLITS = {"test": "test", "cross_validation": "cross-validation", "train": "training"}
_IDS_SHOWN = 10
_ROUNDING = 1e-9


class Reproduction(msgspec.Struct):
    name: str
    folder: str
    rerun: str
    """The folder of the new run."""
    reproduced: bool
    """Every verdict and every score is the same."""
    pairs: int
    changed_pairs: list[str]
    """The ids of the pairs whose verdict changed."""
    changed_scores: dict[str, tuple[float | None, float | None]]
    """Each score's name, with its value then and now."""
    probability_gap: float
    """The largest difference in any probability."""
    notes: list[str] = []


def compare_folders(first: Path, second: Path) -> Reproduction:
    before, after = read_rows(first), read_rows(second)
    if len(before) != len(after):
        raise DataError(
            f"{first / PREDICTIONS} has {len(before):,} rows, but its run has {len(after):,} pairs."
        )
    rows = list(zip(before, after, strict=True))
    changed = [then.id for then, now in rows if then.label != now.label]
    gaps = (
        abs(value - now.probabilities.get(label, 0))
        for then, now in rows
        for label, value in then.probabilities.items()
    )
    earlier, later = read_metrics(first), read_metrics(second)
    scores = {
        f"{title} {name}": (earlier[split][metric], later[split][metric])
        for split, title in _SPLITS.items()
        for metric, name in METRIC_NAMES.items()
        if not (split == "test" and earlier["cross_validated"])
        and not _same(earlier[split][metric], later[split][metric])
    }
    reproduced = not changed and not scores
    return Reproduction(
        earlier["name"], str(first), str(second), reproduced, len(rows), changed, scores, max(gaps, default=0)
    )


def print_reproduction(console: Console, result: Reproduction) -> None:
    lines = [
        f"{name}: {_percent(then)}, now {_percent(now)}"
        for name, (then, now) in result.changed_scores.items()
    ]
    if result.changed_pairs:
        more = ", …" * (len(result.changed_pairs) > _IDS_SHOWN)
        ids = ", ".join(result.changed_pairs[:_IDS_SHOWN])
        lines.append(f"{len(result.changed_pairs):,} of {result.pairs:,} verdicts changed: {ids}{more}")
    if result.reproduced:
        lines.append(f"The scores and all {result.pairs:,} verdicts are the same.")
    if result.probability_gap > _ROUNDING:
        lines.append(f"Probabilities differ by up to {result.probability_gap:.2g}.")
    heading = plain("Reproduced", "bold green") if result.reproduced else plain("Not reproduced", "bold red")
    console.print(heading + plain(f"  {result.name}", "not bold default"), soft_wrap=True)
    for line in [*lines, *result.notes, f"New run: {result.rerun}"]:
        console.print(plain(f"  {line}"), soft_wrap=True)


def _same(first: float | None, second: float | None) -> bool:
    return (
        first == second if first is None or second is None else math.isclose(first, second, abs_tol=_ROUNDING)
    )


def _percent(score: float | None) -> str:
    return "none" if score is None else f"{score:.2%}"
