"""`textent ablate`: what each engine adds to a system, and its precision when it fires."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textent.evaluation.ablation import Ablation, Contribution
    from textent.reports.tables import Table

_CAPTION = (
    "without: the score of the system trained without the engine; adds: the difference. won, lost: pairs that are "
    "right only with the engine, and only without it; p: McNemar's test on them. positive, negative, doubtful: "
    "pairs on which the engine has that outcome, with its precision in %."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "overrides",
        metavar="KEY=VALUE",
        nargs="*",
        help="overrides as for textent run, such as data=rte3 (default system: experiment=rules)",
    )
    parser.add_argument(
        "--cross-validate",
        action="store_true",
        help="cross-validate on the training pairs, and leave the test set unseen",
    )
    parser.add_argument("--config-dir", metavar="DIR", type=Path, help="a folder with your own config files")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")


def run(args: Namespace) -> None:
    import msgspec
    from rich.console import Console

    from textent.app.composition import model_from
    from textent.app.configuration import compose, settings_of
    from textent.corpora.datasets import dataset_from
    from textent.evaluation.ablation import ablate
    from textent.reports.terminal import plain, print_table

    chosen = any(given.lstrip("+").startswith(("engine=", "experiment=")) for given in args.overrides)
    settings = settings_of(
        compose([*([] if chosen else ["experiment=rules"]), *args.overrides], args.config_dir)
    )
    model, dataset = model_from(settings), dataset_from(settings["data"])
    ablation = ablate(model, dataset.train, None if args.cross_validate else dataset.test, dataset.ways)
    if args.json:
        print(msgspec.json.encode(ablation).decode())
        return
    console = Console(highlight=False)
    print_table(console, _table(ablation, dataset.name))
    for note in dataset.notes:
        console.print(plain(note, "dim"))


def _table(ablation: "Ablation", dataset: str) -> "Table":
    from textent.reports.tables import MISSING, Table, percent

    def cells(each: "Contribution") -> list[str]:
        firings = [
            f"{firing.pairs:,} ({100 * firing.precision:.0f})" if firing.precision is not None else MISSING
            for firing in (each.positive, each.negative, each.doubtful)
        ]
        if each.score_without is None:
            return [each.engine, *[MISSING] * 5, *firings]
        added = f"{100 * (ablation.score - each.score_without):+.1f}"
        changes = [f"{each.won:,}", f"{each.lost:,}", f"{each.p_value:.2f}"]
        return [each.engine, percent(each.score_without), added, *changes, *firings]

    pairs = "cross-validated training" if ablation.cross_validated else "test"
    return Table(
        f"{dataset}: {ablation.objective} {percent(ablation.score)}% on {ablation.pairs:,} {pairs} pairs",
        ("engine", "without", "adds", "won", "lost", "p", "positive", "negative", "doubtful"),
        [cells(each) for each in ablation.contributions],
        _CAPTION,
    )
