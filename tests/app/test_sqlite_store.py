import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from textent.app import store

RUN = "run annotator=light rules=none"
DATABASE = Path("outputs/mlflow.db")


@pytest.fixture(scope="module")
def with_one_run(tmp_path_factory, empty_database):
    database = Path(shutil.copy(empty_database, tmp_path_factory.mktemp("store")))
    client = store.client_for(f"sqlite:///{database}")
    run = client.create_run(client.create_experiment("textent", (database.parent / "kept").as_uri()))
    client.log_metric(run.info.run_id, "score", 0.5)
    return database, run.info.run_id


def damaged(original, script):
    DATABASE.parent.mkdir()
    with closing(sqlite3.connect(shutil.copy(original, DATABASE))) as connection:
        connection.executescript(script)


def client():
    return store.client_for(store.store_uri(DATABASE.parent))


def test_ctrl_c_while_the_store_is_created_does_not_break_it(command):

    from sqlalchemy import Engine, event

    def interrupt(_connection, _cursor, statement, *_):
        if "DROP TABLE metrics" in statement:
            raise KeyboardInterrupt

    event.listen(Engine, "before_cursor_execute", interrupt)
    try:
        assert command(RUN)[0] == 130
    finally:
        event.remove(Engine, "before_cursor_execute", interrupt)
    status, shown = command(RUN)
    assert (status, "Warning" in shown) == (0, False)
    assert [run.info.status for run in client().search_runs(["1"])] == ["FINISHED"]


def test_a_store_that_a_migration_left_half_done_is_repaired_with_its_runs(command, with_one_run):
    original, run_id = with_one_run
    damaged(
        original,
        "UPDATE alembic_version SET version_num = '451aebb31d03'; DROP TABLE inputs;"
        "CREATE TABLE _alembic_tmp_metrics AS SELECT * FROM metrics; DROP TABLE metrics;",
    )
    status, shown = command(RUN)
    assert (status, "has been repaired" in shown, "tracking failed" in shown) == (0, True, False)
    assert client().get_run(run_id).data.metrics == {"score": 0.5}
    assert len(client().search_runs(["1"])) == 2
    assert Path("outputs/mlflow.db.broken-1").is_file()
    assert client().get_experiment("1").artifact_location.endswith("/kept")


def test_the_store_of_a_later_mlflow_is_left_as_it_is(command, with_one_run):
    original, run_id = with_one_run
    damaged(original, "UPDATE alembic_version SET version_num = 'later'; ALTER TABLE runs ADD novelty TEXT;")
    before = DATABASE.read_bytes()
    status, shown = command(f"compare {run_id}")
    assert (status, "schema" in shown, DATABASE.read_bytes() == before) == (1, True, True)


def test_a_file_that_is_no_database_gets_a_message_and_is_kept(command):
    DATABASE.parent.mkdir()
    DATABASE.write_text("not a database\n" * 100)
    for line, expected in ((f"compare {'0' * 32}", 1), ("ui", 1), (RUN, 0)):
        status, shown = command(line)
        assert (status, "move it away" in shown) == (expected, True)
    assert DATABASE.read_text() == "not a database\n" * 100
