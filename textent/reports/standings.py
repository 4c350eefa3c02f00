"""A comparison of systems in the terminal, and its verdict in one sentence."""

from rich.console import Console
from rich.text import Text

from textent.evaluation.comparison import METRIC_NAMES, Change, Comparison, Standing
from textent.reports.tables import MISSING, Table, mean_and_spread, percent
from textent.reports.terminal import excerpt, plain, print_some, print_table


def print_standings(console: Console, comparison: Comparison, most_pairs: int) -> None:
    systems, challenge = comparison.systems, comparison.challenge
    header = ["system", METRIC_NAMES[comparison.metric], "95% interval"]
    header += ["won", "lost", "p"] * (len(systems) > 1) + ([f"in {challenge.name}"] if challenge else [])
    rows = [_cells(system, len(systems) > 1) for system in systems]
    title = f"{comparison.pairs:,} pairs, {comparison.ways}-way, %"
    best = max(range(len(systems)), key=lambda index: systems[index].score)
    print_table(console, Table(title, header, rows), best)
    print_changes(console, comparison, most_pairs)
    console.print()
    for remark in _remarks(comparison):
        console.print(plain(remark, "dim"), soft_wrap=True)
    console.print(plain(verdict_of(comparison), "bold"), soft_wrap=True)


def print_changes(console: Console, comparison: Comparison, most_pairs: int, dataset: str = "") -> None:
    """List the first pairs that each system won and lost against the first system."""
    first, *others = comparison.systems
    where = f" on {dataset}" if dataset else ""
    for system in others if most_pairs else ():
        for verb, changes in (("won", system.won_pairs), ("lost", system.lost_pairs)):
            if changes:
                console.print()
                title = f"{system.name} {verb} {len(changes):,} against {first.name}{where}"
                console.print(plain(title, "bold cyan"), soft_wrap=True)
                print_some(console, changes, change_line, most_pairs)


def change_line(change: Change) -> Text:
    verdicts = plain(f"  {change.first_verdict} → {change.verdict} (gold: {change.gold})  ", "dim")
    return plain(change.id) + verdicts + plain(excerpt(change.hypothesis))


def verdict_of(comparison: Comparison) -> str:
    first, *others = comparison.systems
    leader = max(comparison.systems, key=lambda system: system.score)
    better = [system for system in others if system.significant and system.score > first.score]
    tied = [system for system in others if not system.significant]
    if not others:
        finding = f"{first.name} has {percent(first.score)}% {METRIC_NAMES[comparison.metric]}"
    elif better:
        leader = max(better, key=lambda system: system.score)
        finding = f"{leader.name} is significantly better than {first.name} ({_gap(leader, first)})"
    elif tied:
        closest = max(tied, key=lambda system: system.score)
        finding = f"{closest.name} does not differ significantly from {first.name} ({_gap(closest, first)})"
        finding += ", and no other system is significantly better" * (len(others) > 1)
    else:
        closest = max(others, key=lambda system: system.score)
        losers = closest.name if len(others) == 1 else f"all the others, {closest.name} being the closest"
        finding = f"{first.name} is significantly better than {losers} ({_gap(first, closest)})"
    if comparison.challenge:
        subject = f"; {leader.name} is" if others else ", and is"
        finding += f"{subject} {leader.position} entry of {comparison.challenge.name}"
    return f"{finding}."


def _cells(system: Standing, against_first: bool) -> list[str]:
    cells = [
        system.name,
        mean_and_spread(system.score, system.spread),
        "–".join(map(percent, system.interval)),
    ]
    if system.p_value is not None:
        cells += [f"{system.won:,}", f"{system.lost:,}", _p_value(system.p_value) + "*" * system.significant]
    elif against_first:
        cells += [MISSING] * 3
    return cells + ([system.position] if system.position else [])


def _remarks(comparison: Comparison) -> list[str]:
    systems, challenge = comparison.systems, comparison.challenge
    remarks = [f"{system.name}: {system.description}" for system in systems if system.description]
    if any(system.seeds > 1 for system in systems):
        remarks.append("± is the standard deviation over seeds, around their mean.")
    if len(systems) > 1:
        remarks.append(
            f"Won, lost and p are against {systems[0].name}: {comparison.test}, Holm-corrected; * p < 0.05."
        )
    if challenge:
        remarks.append(
            f"{challenge.name} had {challenge.systems} entrants; two-way {METRIC_NAMES[challenge.metric]}: "
            f"best {percent(challenge.best)}, average {percent(challenge.average)}, "
            f"lowest {percent(challenge.lowest)}."
        )
        if (comparison.ways, comparison.metric) != (2, challenge.metric):
            scores = ", ".join(f"{system.name} {percent(system.challenge_score)}" for system in systems)
            remarks.append(f"By that measure: {scores}.")
    if comparison.unlabelled:
        remarks.append(f"Pairs without a gold label, left out: {comparison.unlabelled:,}.")
    return remarks


def _gap(one: Standing, other: Standing) -> str:
    """Return two scores and their p-value in words. One of the two is the first system, which has no p-value."""
    p_value = _p_value(one.p_value or other.p_value or 0)
    stated = f"p < {p_value[1:]}" if p_value.startswith("<") else f"p = {p_value}"
    return f"{percent(one.score)}% against {percent(other.score)}%, {stated}"


def _p_value(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"
