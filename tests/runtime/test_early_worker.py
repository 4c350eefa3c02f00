import multiprocessing
import os
import time

import pytest

from textent.runtime.early_worker import early_worker
from textent.runtime.workers import can_fork

pytestmark = pytest.mark.skipif(not can_fork(), reason="an early worker is forked")


def test_the_worker_answers_and_the_parent_works_while_it_waits(tmp_path):
    def start_up():
        while not (tmp_path / "go").exists():
            time.sleep(0.01)

    with early_worker(start_up, lambda number: (number + 1, os.getpid())) as worker:
        worker.while_waiting.append((tmp_path / "go").touch)
        (first, process), (second, _) = worker.ask(1), worker.ask(5)
    assert (first, second) == (2, 6)
    assert process != os.getpid()


def test_the_parent_does_the_work_of_a_failed_worker_and_raises_its_error():
    with early_worker(lambda: os._exit(1), lambda number: 6 // number) as worker:
        assert worker.ask(2) == 3
        with pytest.raises(ZeroDivisionError):
            worker.ask(0)


def test_a_worker_that_is_not_needed_is_not_waited_for():
    before = set(multiprocessing.active_children())
    with early_worker(lambda: time.sleep(600), str):
        pass
    assert set(multiprocessing.active_children()) <= before
