"""What a rule file fixed and broke, in the terminal."""

from collections.abc import Sequence

from rich.console import Console

from textent.evaluation.comparison import Change
from textent.evaluation.rule_effects import RuleEffects
from textent.reports.standings import change_line
from textent.reports.tables import Table, percent
from textent.reports.terminal import plain, print_some, print_table


def print_rule_effects(console: Console, effects: RuleEffects, name: str, most: int) -> None:
    def heading(title: str, style: str = "bold cyan") -> None:
        console.print()
        console.print(plain(title, style), soft_wrap=True)

    def listing(title: str, changes: Sequence[Change], style: str) -> None:
        if changes and most:
            heading(f"{title} {len(changes):,}", style)
            print_some(console, changes, change_line, most)

    before, after = (percent(right / effects.pairs) for right in (effects.right_before, effects.right_after))
    summary = f"{before}% without {name}, {after}% with it, on {effects.pairs:,} pairs ({effects.ways}-way)"
    console.print(plain(f"Accuracy {summary}", "bold"), soft_wrap=True)
    shown = [
        *effects.rules,
        *[effects.unattributed] * bool(effects.unattributed.fixed + effects.unattributed.broke),
    ]
    shown.sort(key=lambda effect: (-len(effect.broke), -len(effect.fixed)))
    if shown:
        rows = [
            [each.rule, *(f"{len(part):,}" for part in (each.fired, each.fixed, each.broke))]
            for each in shown
        ]
        print_table(console, Table("Rules that fired", ("rule", "fired", "fixed", "broke"), rows))
    for effect in shown:
        listing(f"{effect.rule} broke", effect.broke, "bold red")
        listing(f"{effect.rule} fixed", effect.fixed, "bold green")
    if effects.never_fired:
        heading(f"Never fired: {len(effects.never_fired):,}")
        print_some(console, effects.never_fired, plain, most)
    listing("Still wrong:", effects.still_wrong, "bold cyan")
