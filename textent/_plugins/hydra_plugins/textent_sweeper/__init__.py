"""The sweeper plugin. Hydra imports every plugin at each start, so the work is in `textent.app.sweep`."""

from typing import Any

from hydra.plugins.sweeper import Sweeper
from hydra.types import HydraContext, TaskFunction
from omegaconf import DictConfig


class SearchSweeper(Sweeper):
    def __init__(self, **options: Any) -> None:
        """`sweep` reads the options from the config."""

    def setup(self, *, hydra_context: HydraContext, task_function: TaskFunction, config: DictConfig) -> None:
        self.hydra_context, self.task_function, self.config = hydra_context, task_function, config

    def sweep(self, arguments: list[str]) -> None:
        from textent.app.sweep import sweep

        assert self.hydra_context is not None and self.config is not None
        sweep(self.config, arguments, self.hydra_context, self.task_function)
