"""The checks of specialised engines, in the terminal."""

from collections.abc import Sequence

from rich.console import Console

from textent.evaluation.disjointness import EngineCheck, SetCheck
from textent.reports.tables import Table
from textent.reports.terminal import plain, print_table

_KEY = "✓ non-neutral on its own set    · neutral    ✗ breaks its condition"


def print_checks(console: Console, sets: Sequence[SetCheck], most_pairs: int) -> None:
    """Print the checks. At most `most_pairs` pairs are quoted for each broken condition; the rest are listed by id."""
    header = ("set", "pairs", *(check.engine for check in sets[0].engines))
    rows = [[each.name, f"{each.pairs:,}", *map(_cell, each.engines)] for each in sets]
    print_table(console, Table("Pairs on which each engine fires", header, rows, _KEY))
    for each in sets:
        for check in each.engines:
            if check.breaches:
                _print_breaches(console, each, check, most_pairs)
    console.print()
    for condition, equation in (("neutrality", 2), ("non-neutrality", 3)):
        checks = [check for each in sets for check in each.engines if check.condition == condition]
        held = sum(not check.breaches for check in checks)
        if checks:
            line = f"{condition.capitalize()} (equation {equation}) holds in {held} of {len(checks)} cases."
            console.print(plain(line, "green" if held == len(checks) else "yellow"))
    clashes = [f"{one} and {other} on {each.name}" for each in sets for one, other in each.not_disjoint]
    if clashes:
        console.print(plain(f"Disjointness (equations 4 and 5) fails for {'; '.join(clashes)}.", "red"))
    else:
        line = "Disjointness (equations 4 and 5) holds for every two engines on every set."
        console.print(plain(line, "green"))


def _cell(check: EngineCheck) -> str:
    if check.breaches:
        return f"{check.fired:,} ✗"
    if check.condition == "non-neutrality":
        return f"{check.fired:,} ✓"
    return f"{check.fired:,}  " if check.fired else "·"


def _print_breaches(console: Console, checked: SetCheck, check: EngineCheck, most_pairs: int) -> None:
    fault = "fires on" if check.condition == "neutrality" else "misses"
    heading = f"{check.engine} {fault} {len(check.breaches)} of the pairs of {checked.name}"
    console.print()
    console.print(plain(f"{heading}, which breaks {check.condition}", "bold yellow"))
    for pair, rules in check.breaches[:most_pairs]:
        lines = [f"  {pair.id}  {'; '.join(rules)}", f"    T  {pair.text}", f"    H  {pair.hypothesis}"]
        for line in lines:
            console.print(plain(line.rstrip()), soft_wrap=True)
    if others := [breach.pair.id for breach in check.breaches[most_pairs:]]:
        console.print(plain(f"  {'and ' * bool(most_pairs)}{', '.join(others)}"), soft_wrap=True)
