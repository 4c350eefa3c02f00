"""Systems compared on each of several data sets."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from textent.errors import DataError
from textent.evaluation.challenges import Challenge, challenge_of
from textent.evaluation.comparison import Comparison, System, compare
from textent.evaluation.submissions import Submission
from textent.evaluation.systems import data_overrides, differing_overrides, distinct, system_names
from textent.pairs import Pair

_NO_GOLD = "None of these has gold labels. Name a labelled file, or a set such as rte3, with --gold."


@dataclass
class Results:
    systems: list[str]
    comparisons: dict[str, Comparison]
    """The comparison on each data set, of the systems that ran on it."""
    unlabelled: list[str] = field(default_factory=list)
    """The data sets that were left out because they have no gold labels."""


def compare_on(
    dataset: str,
    gold: Sequence[Pair],
    submissions: Sequence[Submission],
    challenge: Challenge | None,
    metric: str | None,
    ways: int | None,
) -> Results:
    """Compare any predictions on the given pairs."""
    names = system_names(submissions, [0] * len(submissions))
    systems = _systems(names, list(zip(names, submissions, strict=True)))
    comparison = compare(gold, systems, challenge, metric, ways)
    return Results([system.name for system in systems], {dataset or "gold": comparison})


def compare_runs(
    runs: Sequence[Submission], challenge: Challenge | None, metric: str | None, ways: int | None
) -> Results:
    """Compare the runs on their own test pairs. Those with the same pairs are on one data set, whatever its name."""
    numbers: dict[Hashable, int] = {}
    datasets = [numbers.setdefault(_wording(run), len(numbers)) for run in runs]
    names = system_names(runs, datasets)
    named_runs: list[list[tuple[str, Submission]]] = [[] for _ in numbers]
    for number, name, run in zip(datasets, names, runs, strict=True):
        named_runs[number].append((name, run))
    groups = [[run for _, run in each] for each in named_runs]
    details = differing_overrides([data_overrides(group[0]) for group in groups])
    titles = distinct(list(map(_title, groups)), details)
    results = Results(list(dict.fromkeys(names)), {})
    for title, group, named in zip(titles, groups, named_runs, strict=True):
        if not any(map(_has_gold, group)):
            results.unlabelled.append(title)
            continue
        gold, dataset = own_gold(group)
        entered = challenge or challenge_of([pair.hypothesis for pair in gold], dataset)
        results.comparisons[title] = compare(gold, _systems(names, named), entered, metric, ways)
    if not results.comparisons:
        raise DataError(_NO_GOLD)
    return results


def own_gold(submissions: Sequence[Submission]) -> tuple[list[Pair], str]:
    """Return the pairs of the first submission that carries gold labels, and the name of their set."""
    for submission in filter(_has_gold, submissions):
        pairs = [
            Pair(answer.text, answer.hypothesis, answer.id or str(number), answer.gold, answer.extra)
            for number, answer in enumerate(submission.answers, 1)
        ]
        return pairs, submission.dataset
    raise DataError(_NO_GOLD)


def _systems(order: Sequence[str], named: Sequence[tuple[str, Submission]]) -> list[System]:
    by_name: dict[str, list[Submission]] = {name: [] for name in order}
    for name, submission in named:
        by_name[name].append(submission)
    return [System(name, submissions) for name, submissions in by_name.items() if submissions]


def _has_gold(submission: Submission) -> bool:
    return any(answer.gold for answer in submission.answers)


def _wording(run: Submission) -> Hashable:
    return frozenset(Counter((answer.text, answer.hypothesis) for answer in run.answers).items())


def _title(runs: Sequence[Submission]) -> str:
    # Runs that were trained on different files are named as in "mine-on-rte3".
    names = dict.fromkeys(run.dataset for run in runs)
    if len(names) > 1:
        names = dict.fromkeys(name.rpartition("-on-")[2] for name in names)
    return " / ".join(names) + " (cross-validated)" * all(run.cross_validated for run in runs)
