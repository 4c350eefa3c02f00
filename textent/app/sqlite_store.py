"""What MLflow does not do for an SQLite store: create it atomically, repair it, and follow it when it moves."""

import logging
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

ARTIFACTS = "artifacts"

_HALF_MIGRATED = "_alembic_tmp_"
"""The prefix of the copy that a migration makes of a table while it alters it."""
_VERSION = "alembic_version"
_log = logging.getLogger(__name__)


def is_empty(database: Path) -> bool:
    with closing(sqlite3.connect(database)) as connection:
        return not _columns(connection)


def rebuild(database: Path, create: Callable[[Path], object]) -> bool:
    """Replace the database, in one transaction, by one that `create` makes and that has the same rows.

    Returns False, and changes nothing, if its schema is already right, or if it has runs and a table or a
    column that the new one lacks, as the store of a later MLflow has.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        create(Path(scratch, database.name))
        with (
            closing(sqlite3.connect(Path(scratch, database.name))) as fresh,
            closing(sqlite3.connect(database)) as old,
        ):
            # No other process may add a run between the copy and the replacement.
            old.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            found, wanted = _columns(old), _columns(fresh)
            if found == wanted and _version(old) == _version(fresh):
                return False
            fits = all(
                names <= wanted.get(table.removeprefix(_HALF_MIGRATED), set())
                for table, names in found.items()
            )
            if not fits and _has_runs(old):
                return False
            _copy_rows(old, fresh)
            if found:
                names = (database.with_name(f"{database.name}.broken-{number}") for number in count(1))
                kept = next(name for name in names if not name.exists())
                with closing(sqlite3.connect(kept)) as copy:
                    old.backup(copy)
                _log.warning("The MLflow store was broken, and has been repaired. The old one is %s.", kept)
            fresh.backup(old)
    return True


def follow_move(database: Path) -> None:
    """MLflow records where artifacts are by absolute path. Point it at those that moved with the database."""
    artifacts = database.parent / ARTIFACTS
    here = artifacts.as_uri()
    with closing(sqlite3.connect(database)) as connection, connection:
        elsewhere = connection.execute(
            "SELECT experiment_id FROM experiments WHERE artifact_location GLOB ? AND artifact_location != ?",
            [f"file:*/{ARTIFACTS}", here],
        )
        for (experiment,) in elsewhere.fetchall():
            runs = dict(
                connection.execute("SELECT run_uuid, status FROM runs WHERE experiment_id = ?", [experiment])
            )
            moved = [run for run in runs if (artifacts / run).is_dir()]
            # If a run has finished and none has artifacts here, the experiment keeps them elsewhere on purpose.
            if moved or (runs and "FINISHED" not in runs.values()):
                connection.execute(
                    "UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?", [here, experiment]
                )
                connection.executemany(
                    "UPDATE runs SET artifact_uri = ? WHERE run_uuid = ?",
                    [(f"{here}/{run}/artifacts", run) for run in moved],
                )
                connection.execute(
                    "UPDATE logged_models SET artifact_location = ? || '/models/' || model_id || '/artifacts' "
                    "WHERE experiment_id = ?",
                    [here, experiment],
                )


def _columns(connection: sqlite3.Connection) -> dict[str, set[str]]:
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        table: {name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])}
        for (table,) in tables
    }


def _version(connection: sqlite3.Connection) -> list[tuple[str]]:
    return connection.execute(f"SELECT * FROM {_VERSION}").fetchall()


def _has_runs(connection: sqlite3.Connection) -> bool:
    tables = _columns(connection).keys() & {"runs", f"{_HALF_MIGRATED}runs"}
    return any(connection.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)


def _copy_rows(old: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    wanted = _columns(fresh)
    with fresh:
        # A migration's temporary copies sort first, so that rows of the real tables overwrite theirs.
        for source, names in sorted(_columns(old).items()):
            target = source.removeprefix(_HALF_MIGRATED)
            if target != _VERSION and (shared := names & wanted.get(target, set())):
                listed, marks = ", ".join(f'"{name}"' for name in shared), ", ".join("?" * len(shared))
                fresh.executemany(
                    f'INSERT OR REPLACE INTO "{target}" ({listed}) VALUES ({marks})',
                    old.execute(f'SELECT {listed} FROM "{source}"'),
                )
