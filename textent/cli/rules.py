"""`textent rules`: what each rule of a file fixes and breaks on labelled pairs."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace

from textent.cli.model_flag import add_model_flag, model_choice
from textent.cli.reading_flags import add_reading_flags, options_from
from textent.resources.user_files import user_path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="RULES", type=user_path, help="a rule file: YAML or a table")
    parser.add_argument(
        "pairs", metavar="PAIRS", type=user_path, help="labelled pairs in any supported format"
    )
    add_model_flag(parser, with_rules=False)
    parser.add_argument(
        "--show",
        metavar="N",
        type=int,
        default=10,
        help="how many pairs or rules to show in each list (default: 10)",
    )
    parser.add_argument("--json", action="store_true", help="print every pair and rule as JSON")
    add_reading_flags(parser)


def run(args: Namespace) -> None:
    from rich.console import Console

    from textent.corpora.named_sets import file_split
    from textent.evaluation.rule_effects import rule_effects
    from textent.reports.rows import indented_json
    from textent.reports.rule_effects import print_rule_effects

    pairs = file_split([args.pairs], replace(options_from(args), need_gold=True)).pairs
    effects = rule_effects(model_choice(args).load(), args.file, pairs)
    if args.json:
        sys.stdout.buffer.write(indented_json(asdict(effects)))
    else:
        print_rule_effects(Console(highlight=False), effects, args.file.name, max(args.show, 0))
