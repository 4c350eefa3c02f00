"""An SQLite cache of slow results, keyed by their input and by the model that produced them."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

import msgspec

from textent.resources.cache import cache_folder

Value = TypeVar("Value")
_KEYS_PER_QUERY = 500
_log = logging.getLogger(__name__)
_read_tables: ContextVar[tuple[str, ...] | None] = ContextVar("read_tables", default=None)


@contextmanager
def reading_only(*tables: str) -> Iterator[None]:
    """Within the block every other cache seems empty, so that the work it saves can be timed."""
    token = _read_tables.set(tables)
    try:
        yield
    finally:
        _read_tables.reset(token)


class ContentCache(Generic[Value]):
    """One table of cached values. If it cannot be read or written, the run warns and is only slower."""

    def __init__(self, table: str, version: int, kind: type[Value], producer: str) -> None:
        self._table, self._producer = table, producer
        self._path = cache_folder() / f"{table}-{version}.sqlite"
        self._decoder = msgspec.msgpack.Decoder(kind)

    def load(self, contents: Iterable[str]) -> dict[str, Value]:
        if (tables := _read_tables.get()) is not None and self._table not in tables:
            return {}
        contents_by_key = {self._key(content): content for content in contents}
        keys = list(contents_by_key)
        found = {}
        with self._surviving_faults(), closing(self._connect()) as store:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                some = keys[start : start + _KEYS_PER_QUERY]
                query = f"SELECT * FROM {self._table} WHERE key IN ({','.join('?' * len(some))})"
                for key, value in store.execute(query, some):
                    found[contents_by_key[key]] = self._decoder.decode(value)
        return found

    def save(self, values: Mapping[str, Value]) -> None:
        rows = [(self._key(content), msgspec.msgpack.encode(value)) for content, value in values.items()]
        with self._surviving_faults(), closing(self._connect()) as store, store:
            store.executemany(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?)", rows)

    def _key(self, content: str) -> bytes:
        return hashlib.blake2b(f"{self._producer}\n{content}".encode(), digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(self._path, timeout=60)
        store.execute(f"CREATE TABLE IF NOT EXISTS {self._table} (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
        return store

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            _log.warning("The %s are not being cached in %s: %s.", self._table, self._path, error)
        except (sqlite3.DatabaseError, msgspec.DecodeError):
            _log.warning("The cache %s is damaged and will be rebuilt.", self._path)
            self._path.unlink(missing_ok=True)
