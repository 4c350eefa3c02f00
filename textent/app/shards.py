"""Run a search's shards through the configured launcher."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
from hydra.core.plugins import Plugins
from hydra.types import HydraContext, TaskFunction
from omegaconf import DictConfig
from threadpoolctl import threadpool_limits

from textent.app.overrides import override_value
from textent.app.search_plan import SearchPlan
from textent.components import build, describe
from textent.errors import TextentError
from textent.runtime.progress import usable_cores
from textent.search.shards import Search

_PLAN = "plan.json"


def run_shards(
    plan: SearchPlan, search: Search, config: DictConfig, context: HydraContext, task: TaskFunction
) -> None:
    """Hydra's basic launcher is serial and not safe in threads, so a pool of threads stands in for it."""
    is_basic = config.hydra.launcher._target_.endswith(".BasicLauncher")
    errors = _in_threads(plan, search) if is_basic else _launched(plan, search, config, context, task)
    failures = [
        f"  {shard.name}: {error}"
        for shard, error in zip(search.shards(), errors, strict=True)
        if error is not None
    ]
    if failures:
        raise TextentError(
            "\n".join([f"{len(failures)} of {len(search.shards())} shards failed:", *failures])
        )


def run_launched_shard(shard: DictConfig) -> None:
    folder = Path(shard.journal)
    search = build(msgspec.json.decode((folder / _PLAN).read_bytes()), SearchPlan).search(folder)
    search.run(search.shards()[shard.number])


def _in_threads(plan: SearchPlan, search: Search) -> list[BaseException | None]:
    # The shards already fill the cores, and their matrices are too small for more threads to help.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(plan.threads or usable_cores()) as pool:
        try:
            return [
                future.exception() for future in [pool.submit(search.run, shard) for shard in search.shards()]
            ]
        finally:
            search.stop.set()


def _launched(
    plan: SearchPlan, search: Search, config: DictConfig, context: HydraContext, task: TaskFunction
) -> Iterator[BaseException | None]:
    folder = search.journal.folder.resolve()
    (folder / _PLAN).write_bytes(msgspec.json.encode(describe(plan)))
    launcher = Plugins.instance().instantiate_launcher(
        hydra_context=context, task_function=task, config=config
    )
    jobs = [
        [f"+shard={override_value({'journal': folder, 'number': number})}"]
        for number in range(len(search.shards()))
    ]
    for job in launcher.launch(jobs, initial_job_idx=0):
        try:
            job.return_value  # noqa: B018 - it raises what the job raised
        except Exception as error:
            yield error
        else:
            yield None
