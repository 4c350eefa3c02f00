import numpy as np
import pytest

from textent.resources.cache import atomic_path, cached_arrays

BUILD = """
import os, resource, signal, sys, time
import numpy as np
from textent.resources.cache import cached_arrays

def build():
    print("built")
    time.sleep(0.3)
    return {"numbers": np.arange(50_000)}
"""
LOAD = 'print(cached_arrays("table", build)["numbers"].sum())'
SUM = str(sum(range(50_000)))


def table():
    return {"numbers": np.arange(300), "words": np.array(["é", "two"])}


def is_the_table(arrays):
    return arrays.keys() == table().keys() and all(np.array_equal(arrays[k], v) for k, v in table().items())


def test_arrays_are_built_once(cache):
    cached_arrays("table", table)
    assert is_the_table(cached_arrays("table", pytest.fail))


def test_no_cut_or_flipped_byte_is_ever_served(cache):
    cached_arrays("table", table)
    (path,) = cache.rglob("table.npz")
    whole = path.read_bytes()
    for at in [*range(0, len(whole) - 150, 41), *range(len(whole) - 150, len(whole))]:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert is_the_table(cached_arrays("table", table)), at


def test_four_processes_share_one_build(cache, python):
    outputs = [process.communicate()[0].split() for process in [python(BUILD + LOAD) for _ in range(4)]]
    assert sorted(outputs) == [[SUM]] * 3 + [["built", SUM]]


def test_a_kill_during_the_write_leaves_nothing_behind(cache, python):
    # The kernel ends the process once the file reaches the limit.
    limit = (
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
    )
    limit += "resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))\n"
    assert python(BUILD + limit + LOAD).wait() < 0
    assert list(cache.rglob(".partial-*"))
    assert is_the_table(cached_arrays("table", table))
    assert not list(cache.rglob(".partial-*"))


def test_a_full_disk_only_warns(cache, python):
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))\n"
    output, warning = python(BUILD + limit + LOAD).communicate()
    assert output.split() == ["built", SUM]
    assert "TEXTENT_CACHE" in warning
    assert not list(cache.rglob("*.npz"))


def test_a_cache_that_cannot_be_made_only_warns(cache, caplog):
    cache.write_text("a file in the way")
    assert is_the_table(cached_arrays("table", table))
    assert "TEXTENT_CACHE" in caplog.text


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    def write(name, fail=False):
        with atomic_path(tmp_path / "model") as partial:
            partial.mkdir()
            (partial / name).touch()
            if fail:
                raise KeyboardInterrupt

    write("first")
    write("second")
    with pytest.raises(KeyboardInterrupt):
        write("third", fail=True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "second"]
