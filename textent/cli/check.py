"""`textent check`: whether each specialised engine reacts only to its own phenomenon."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from textent.cli.reading_flags import add_reading_flags, options_from
from textent.errors import SettingError

if TYPE_CHECKING:
    from textent.evaluation.disjointness import PairSet
    from textent.model import Model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sets",
        metavar="SET",
        nargs="*",
        help="a bundled set's name, ENGINE=FILE for your own set of one phenomenon, or FILE for a mixed set "
        "(default: every bundled set)",
    )
    parser.add_argument(
        "--engine", metavar="A+B", help="the engines to check (default: every specialised engine)"
    )
    parser.add_argument(
        "--override",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="an override as for textent run; may be repeated",
    )
    parser.add_argument(
        "--config-dir", metavar="DIR", type=Path, help="a folder with your own engines/*.yaml"
    )
    parser.add_argument(
        "--show",
        metavar="N",
        type=int,
        default=3,
        help="how many pairs to quote for each broken condition (default: 3)",
    )
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if any condition is broken")
    add_reading_flags(parser)


def run(args: Namespace) -> int:
    from rich.console import Console

    from textent.corpora.monothematic import bundled_names
    from textent.evaluation.disjointness import check_set
    from textent.reports.checks import print_checks
    from textent.runtime.progress import progress

    model = _model(args)
    engines = model.cascade.engines
    pair_sets = [
        _pair_set(given, [each.name for each in engines], args) for given in args.sets or bundled_names()
    ]
    checks = []
    with progress("Checking", len(pair_sets)) as advance:
        for pair_set in pair_sets:
            checks.append(check_set(model.annotator, engines, pair_set))
            advance(1)
    print_checks(Console(), checks, max(args.show, 0))
    return int(args.strict and not all(check.holds for check in checks))


def _model(args: Namespace) -> "Model":
    from textent.app.composition import model_from
    from textent.app.configuration import compose, settings_of
    from textent.components import TARGET, component_class
    from textent.engines.engine import Engine

    settings = settings_of(compose(args.override, args.config_dir))
    names = args.engine or "+".join(
        name
        for name, engine in settings["engines"].items()
        if component_class(engine[TARGET], Engine).abstains
    )
    model = model_from(settings | {"engine": names})
    for engine in model.cascade.engines:
        if not engine.abstains:
            raise SettingError(
                f"The engine {engine.name} judges every pair, so it is never neutral. Leave it out."
            )
    return model


def _pair_set(given: str, engines: list[str], args: Namespace) -> "PairSet":
    """Return the set that an argument names. A file named after an engine, such as neg.dev.tsv, is that engine's."""
    from textent.corpora.monothematic import bundled_names, bundled_pairs
    from textent.corpora.reading import read_pairs
    from textent.evaluation.disjointness import PairSet

    if given in bundled_names():
        pairs = [*bundled_pairs(given, "train"), *bundled_pairs(given, "test")]
        return PairSet(given, pairs, tuple(given.split("+")))
    named, _, file = ("", "", given) if Path(given).exists() or "=" not in given else given.partition("=")
    phenomena = tuple((named or Path(file).name.partition(".")[0]).split("+"))
    is_monothematic = named or set(phenomena) <= {*engines, *bundled_names()}
    return PairSet(
        Path(file).name, list(read_pairs(file, options_from(args))), phenomena if is_monothematic else ()
    )
