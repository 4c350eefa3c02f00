"""A whole search: score the genomes, select and run the winner, write and track the results."""

import shlex
import sys
import time
from pathlib import Path
from typing import Any, cast

import msgspec
from hydra.types import HydraContext, TaskFunction
from omegaconf import DictConfig, OmegaConf

from textent.app.configuration import Settings, compose_with_choices, settings_of
from textent.app.invocation import Invocation, command_of, own_config_folder
from textent.app.output_folder import check_inputs, replacing
from textent.app.parameters import held_out_split
from textent.app.runner import breakdown_columns, check_folder, run
from textent.app.search_plan import SearchPlan
from textent.app.search_tracking import search_parameters, track_results, tracked_progress
from textent.app.shards import run_shards
from textent.app.tracking import TrackedRun
from textent.app.winner import PRESET, Preset
from textent.components import TARGET, build
from textent.errors import printable
from textent.learning.training import FOLDS
from textent.reports.search import live_progress, print_search, write_scores
from textent.reports.search_plots import save_search_plots
from textent.reports.terminal import RunConsole, plain
from textent.search.effects import gene_effects, shortfall
from textent.search.fitness import ALL_FOLDS
from textent.search.journal import Scored
from textent.search.selection import Selection
from textent.search.shards import Search
from textent.search.timing import timed_systems

FORMAT = 1
_SCORES, _SUMMARY = "scores.parquet", "search.json"
_RESULTS = (_SCORES, "gene_effects.png", "fitness_curve.png", "accuracy_and_time.png", _SUMMARY)


def sweep(config: DictConfig, arguments: list[str], context: HydraContext, task: TaskFunction) -> None:
    console, started, folder = RunConsole(), time.perf_counter(), Path(config.hydra.sweep.dir)
    plan = _plan(config, arguments)
    name = f"{'exhaustive' if plan.exhaustive else 'genetic'} search {plan.dataset.name}"
    command = command_of(config.hydra, multirun=True)
    parameters = search_parameters(plan, dict(config.hydra.runtime.choices))
    with TrackedRun(plan.settings["tracking"], Invocation(name, command, folder), parameters) as parent:
        search = _begin(plan, folder)
        resume = command_of(config.hydra, multirun=True, sweep_folder=folder)
        parent.describe(resume=resume)
        for note in plan.notes:
            console.print(plain(note, "yellow"))
        console.print(plain(f"Folder  {folder}"), soft_wrap=True)
        parent.print_link()
        search.scorer.annotate()
        try:
            with live_progress(console, search), tracked_progress(parent, search):
                run_shards(plan, search, config, context, task)
        except BaseException:
            print(printable(f"To resume: {resume}"), file=sys.stderr)
            raise
        results = search.results()
        summary = _summary(plan, search, results)
        summary["seconds"] = round(time.perf_counter() - started, 2)
        summary["preset_command"] = shlex.join(
            ["textent", "run", "experiment=winner", "--config-dir", str(folder)]
        )
        winner, choices = compose_with_choices(summary["overrides"], plan.own_folder)
        preset = Preset(summary["overrides"], winner, plan.own_folder, folder)
        with replacing(folder, [*preset.names, *_RESULTS]) as draft:
            preset.write(draft)
            write_scores(draft / _SCORES, search.scorer.space, results)
            (draft / _SUMMARY).write_bytes(msgspec.json.format(msgspec.json.encode(summary)))
        print_search(console, summary, folder)
        report = run(
            settings_of(winner) | {"tracking": plan.settings["tracking"]},
            Invocation(
                f"winner of {name}", summary["command"], folder / "best", summary["overrides"], choices
            ),
            {"config": OmegaConf.to_yaml(winner)},
            parent=parent.run_id(),
            annotate=search.scorer.annotated,
        )
        # Importing matplotlib would be a good part of a quick search that nobody tracks.
        plots = save_search_plots(summary, folder) if parent.run_id() or summary["speed"] else []
        if parent.run_id():
            objective = plan.settings["objective"]
            score = report.metrics["test"].get(objective)
            held_out = {} if score is None else {f"{held_out_split(report)}.{objective}": score}
            files = [folder / _SUMMARY, folder / PRESET, folder / _SCORES, *plots]
            track_results(parent, plan, summary, held_out, files, folder)
            parent.describe(rerun=True)
    parent.print_link()


def _plan(config: DictConfig, arguments: list[str]) -> SearchPlan:
    options = cast(Settings, OmegaConf.to_container(config.hydra.sweeper, resolve=True))
    del options[TARGET]
    if isinstance(options["algorithms"], str):
        options["algorithms"] = [options["algorithms"]]
    own = own_config_folder(config.hydra)
    return build(options | {"arguments": list(arguments), "config_dir": own and str(own)}, SearchPlan)


def _begin(plan: SearchPlan, folder: Path) -> Search:
    """Check all that can be checked, and then start the journal or take it up."""
    inputs = plan.settings | dict(plan.genes.genes) | {"hydra.sweeper.space": plan.space}
    check_inputs(folder, [PRESET, *_RESULTS], inputs)
    check_folder(folder / "best", inputs)
    search = plan.search(folder / "journal")
    search.shards()  # Refuses too large a space before a journal is begun.
    breakdown_columns(plan.settings["breakdown"], plan.dataset)
    if note := search.journal.begin(plan.identity(search), search.old_scores_hold):
        plan.notes.append(note)
    return search


def _summary(plan: SearchPlan, search: Search, results: dict[str | None, Scored]) -> dict[str, Any]:
    scorer, space = search.scorer, search.scorer.space
    selection = Selection(scorer, results, search.kind, ALL_FOLDS)
    winner = plan.final(selection.winner(plan.selection))
    overrides = plan.overrides_for(winner)
    fold_winners = [
        plan.final(Selection(scorer, results, search.kind, fold).winner(plan.selection))
        for fold in range(FOLDS)
    ]
    fitness = {algorithm: scored.scores[:, search.kind, ALL_FOLDS] for algorithm, scored in results.items()}
    summary = {
        "format": FORMAT,
        "sweeper": "exhaustive" if plan.exhaustive else "pygad",
        "objective": plan.settings["objective"],
        "selection": plan.selection
        if "engines.general.members" in winner or plan.selection in ("cautious", "simplest")
        else "best",
        "evaluated": sum(map(len, fitness.values())),
        "fitness": scorer.fitness(winner, search.kind),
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
        "speed": [
            {
                "system": system.name,
                "fitness": system.fitness,
                "milliseconds": round(system.milliseconds, 4),
                "overrides": plan.overrides_for(system.assignment),
            }
            for system in timed_systems(scorer, results, search.kind)
        ],
    }
    if plan.exhaustive:
        summary["shortfall"] = {
            name or "system": shortfall(space, fitness[name], plan.genetic, search.seed) for name in results
        }
    return summary
