"""Parses on disk, keyed by the parser's version and the text's content."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

import msgspec

from textent.annotation.passage import Passage, Token
from textent.resources.cache import cache_folder

_DECODER = msgspec.msgpack.Decoder(list[Token])
_KEYS_A_QUERY = 500
_log = logging.getLogger(__name__)


class ParseCache:
    """A cache that cannot be read or written only makes the run slower."""

    def __init__(self, parser: str) -> None:
        self._parser = parser
        self._path = cache_folder() / "parses-1.sqlite"

    def load(self, texts: Sequence[str]) -> dict[str, Passage]:
        texts_by_key = {self._key(text): text for text in texts}
        keys = list(texts_by_key)
        found = {}
        with self._surviving_faults(), closing(self._connect()) as store:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, tokens FROM parses WHERE key IN ({','.join('?' * len(some))})"
                for key, tokens in store.execute(query, some):
                    found[texts_by_key[key]] = Passage(_DECODER.decode(tokens))
        return found

    def save(self, parses: Mapping[str, Passage]) -> None:
        rows = [(self._key(text), msgspec.msgpack.encode(passage.tokens)) for text, passage in parses.items()]
        with self._surviving_faults(), closing(self._connect()) as store, store:
            store.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(f"{self._parser}\n{text}".encode(), digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(self._path, timeout=60)
        store.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, tokens BLOB NOT NULL)")
        return store

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            _log.warning("Parses are not being cached in %s: %s.", self._path, error)
        except (sqlite3.DatabaseError, msgspec.DecodeError):
            _log.warning("The parse cache %s is damaged and will be rebuilt.", self._path)
            self._path.unlink(missing_ok=True)
