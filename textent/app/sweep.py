"""A whole search: score the genomes, select and run the winner, write and track the results."""

import shlex
import shutil
import sys
import time
from pathlib import Path
from typing import Any, cast

import msgspec
import yaml
from hydra.types import HydraContext, TaskFunction
from omegaconf import DictConfig, OmegaConf

from textent.app.configuration import Settings, compose, settings_of
from textent.app.output_folder import check_inputs, replacing
from textent.app.runner import breakdown_columns, check_folder, run
from textent.app.search_plan import SearchPlan
from textent.app.shards import run_shards
from textent.app.tracking import TrackedRun
from textent.components import TARGET, build
from textent.learning.training import FOLDS
from textent.reports.search import live_progress, print_search, save_search_plots, write_scores
from textent.reports.terminal import RunConsole, plain
from textent.search.effects import gene_effects, shortfall
from textent.search.fitness import ALL_FOLDS
from textent.search.journal import Scored
from textent.search.selection import Selection
from textent.search.shards import Search

FORMAT = 1
_PRESET = Path("experiment", "winner.yaml")
_RESULTS = (_PRESET.as_posix(), "scores.parquet", "gene_effects.png", "fitness_curve.png", "search.json")


def sweep(config: DictConfig, arguments: list[str], context: HydraContext, task: TaskFunction) -> None:
    console, started, folder = RunConsole(), time.perf_counter(), Path(config.hydra.sweep.dir)
    plan = _plan(config, arguments, context)
    name = f"{'exhaustive' if plan.exhaustive else 'genetic'} search {plan.dataset.name}"
    with TrackedRun(
        {key: plan.settings[key] for key in ("tracking", "data", "objective", "seed")}, name
    ) as parent:
        inputs = plan.settings | dict(plan.genes.genes) | {"hydra.sweeper.space": plan.space}
        check_inputs(folder, _RESULTS, inputs)
        check_folder(folder / "best", inputs)
        search = plan.search(folder / "journal")
        search.shards()  # Refuses too large a space before a journal is begun.
        breakdown_columns(plan.settings["breakdown"], plan.dataset)
        if note := search.journal.begin(plan.identity(search), search.old_scores_hold):
            plan.notes.append(note)
        for note in plan.notes:
            console.print(plain(note, "yellow"))
        search.scorer.annotate()
        try:
            with live_progress(console, search):
                run_shards(plan, search, config, context, task)
        except BaseException:
            print(
                f"To resume, repeat the command with {shlex.quote(f'hydra.sweep.dir={folder}')}",
                file=sys.stderr,
            )
            raise
        results = search.results()
        summary = _summary(plan, search, results)
        summary["seconds"] = round(time.perf_counter() - started, 2)
        summary["preset_command"] = shlex.join(
            ["textent", "run", "experiment=winner", "--config-dir", str(folder)]
        )
        winner = compose(summary["overrides"], plan.own_folder)
        settings = settings_of(winner)
        own_configs = _own_configs(plan.own_folder, folder)
        with replacing(folder, [*own_configs, *_RESULTS]) as draft:
            files = [
                folder / file.relative_to(draft) for file in _write(draft, summary, settings, search, results)
            ]
            for copy, source in own_configs.items():
                (draft / copy).parent.mkdir(exist_ok=True)
                shutil.copyfile(source, draft / copy)
        settings["tracking"] = plan.settings["tracking"]
        print_search(console, summary, folder)
        report = run(
            settings,
            summary["overrides"],
            f"winner of {name}",
            folder / "best",
            {"config": OmegaConf.to_yaml(winner)},
            parent=parent,
        )
        if parent.run_id():
            test = report.metrics["test"].get(plan.settings["objective"])
            _track(
                parent,
                plan,
                summary,
                {} if test is None else {"test": test},
                [*files, *save_search_plots(summary, folder)],
            )


def _plan(config: DictConfig, arguments: list[str], context: HydraContext) -> SearchPlan:
    options = cast(Settings, OmegaConf.to_container(config.hydra.sweeper, resolve=True))
    del options[TARGET]
    if isinstance(options["algorithms"], str):
        options["algorithms"] = [options["algorithms"]]
    own = [source.path for source in context.config_loader.get_sources() if source.provider == "command-line"]
    return build(options | {"arguments": list(arguments), "config_dir": own[0] if own else None}, SearchPlan)


def _summary(plan: SearchPlan, search: Search, results: dict[str | None, Scored]) -> dict[str, Any]:
    scorer, space = search.scorer, search.scorer.space
    selection = Selection(scorer, results, search.kind, ALL_FOLDS)
    winner = selection.winner(plan.selection)
    overrides = plan.overrides_for(winner)
    fold_winners = [
        Selection(scorer, results, search.kind, fold).winner(plan.selection) for fold in range(FOLDS)
    ]
    fitness = {algorithm: scored.scores[:, search.kind, ALL_FOLDS] for algorithm, scored in results.items()}
    summary = {
        "format": FORMAT,
        "sweeper": "exhaustive" if plan.exhaustive else "pygad",
        "objective": plan.settings["objective"],
        "selection": plan.selection
        if "engines.general.members" in winner or plan.selection == "simplest"
        else "best",
        "evaluated": sum(map(len, fitness.values())),
        "fitness": float(scorer.score_system(winner)[search.kind, ALL_FOLDS]),
        "fitness_from": plan.fitness,
        "estimate": scorer.estimate(fold_winners),
        "overrides": overrides,
        "command": shlex.join(
            ["textent", "run", *overrides, *(["--config-dir", plan.config_dir] if plan.config_dir else [])]
        ),
        "finalists": [
            {
                "algorithm": finalist.algorithm or "system",
                "fitness": finalist.fitness,
                "curve": results[finalist.algorithm].curve.tolist(),
                "overrides": plan.overrides_for(selection.assignment(finalist)),
            }
            for finalist in selection.finalists()
        ],
        **gene_effects(space, [(results[algorithm].genomes, fitness[algorithm]) for algorithm in results]),
    }
    if plan.exhaustive:
        summary["shortfall"] = {
            name or "system": shortfall(space, fitness[name], plan.genetic, search.seed) for name in results
        }
    return summary


def _write(
    folder: Path,
    summary: dict[str, Any],
    settings: Settings,
    search: Search,
    results: dict[str | None, Scored],
) -> list[Path]:
    files = [folder / "search.json", folder / _PRESET, folder / "scores.parquet"]
    files[0].write_bytes(msgspec.json.format(msgspec.json.encode(summary)))
    files[1].parent.mkdir(exist_ok=True)
    files[1].write_text(_preset(summary["overrides"], settings), "utf-8")
    write_scores(files[2], search.scorer.space, results)
    return files


def _own_configs(own_folder: Path | None, folder: Path) -> dict[str, Path]:
    """The user's configs to copy, by name. The preset may need them, and Hydra takes only one --config-dir."""
    if own_folder is None or folder.samefile(own_folder):
        return {}
    found = {path.relative_to(own_folder).as_posix(): path for path in own_folder.glob("*/*.yaml")}
    return {name: path for name, path in found.items() if name not in _RESULTS}


def _preset(overrides: list[str], settings: Settings) -> str:
    """The overrides as a file of the `experiment` group."""
    groups = {"data", "annotator", "algorithm", "cost", "combiner", "claims"}
    defaults: list[Any] = []
    values = OmegaConf.create()
    resolved = OmegaConf.create(settings)
    for key, _, value in (override.lstrip("+").partition("=") for override in overrides):
        if key == "experiment":
            defaults.insert(0, value)
        elif key in groups:
            defaults.append({f"override /{key}": value})
        else:
            OmegaConf.update(values, key, OmegaConf.select(resolved, key))
    body = {"defaults": defaults} | cast(Settings, OmegaConf.to_container(values))
    return "# @package _global_\n" + yaml.safe_dump(
        body, sort_keys=False, default_flow_style=None, allow_unicode=True
    )


def _track(
    parent: TrackedRun, plan: SearchPlan, summary: dict[str, Any], test: dict[str, float], files: list[Path]
) -> None:
    curves = {
        f"fitness_curve.{finalist['algorithm']}": finalist["curve"] for finalist in summary["finalists"]
    }
    parent.log(
        {name: summary[name] for name in ("sweeper", "selection", "fitness_from", "command")},
        {name: summary[name] for name in ("evaluated", "fitness", "estimate", "seconds")} | curves | test,
        files,
    )
    for finalist in summary["finalists"]:
        with TrackedRun(
            {"tracking": plan.settings["tracking"]}, f"best {finalist['algorithm']}", parent
        ) as child:
            child.log(
                dict(override.split("=", 1) for override in finalist["overrides"]),
                {"fitness": finalist["fitness"]},
            )
