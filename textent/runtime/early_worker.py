"""A worker process that starts up while its parent does, in case the parent will need it."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from textent.runtime.workers import start_worker

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class EarlyWorker(Generic[Request, Answer]):
    def __init__(self, connection: Connection, work: Callable[[Request], Answer]) -> None:
        self._connection, self._work = connection, work
        self.while_waiting: list[Callable[[], object]] = []
        """Steps that the parent takes, in order, for as long as an answer has not come."""

    def ask(self, request: Request) -> Answer:
        """Return the result of the work. If the worker has failed, do it here, which also raises its error."""
        with suppress(EOFError, ConnectionError):
            self._connection.send(request)
            while self.while_waiting and not self._connection.poll():
                self.while_waiting.pop(0)()
            answer: Answer = self._connection.recv()
            return answer
        return self._work(request)


@contextmanager
def early_worker(
    start_up: Callable[[], object], work: Callable[[Request], Answer]
) -> Iterator[EarlyWorker[Request, Answer]]:
    """Fork a worker. Unlike a pool's, it is ended at once when the block is left, even while it starts up."""
    ours, theirs = multiprocessing.Pipe()

    def serve() -> None:
        start_worker()
        with suppress(Exception):
            start_up()
            while True:
                theirs.send(work(theirs.recv()))

    process = multiprocessing.get_context("fork").Process(target=serve)
    process.start()
    theirs.close()
    try:
        yield EarlyWorker(ours, work)
    finally:
        process.kill()
        process.join()
        ours.close()
