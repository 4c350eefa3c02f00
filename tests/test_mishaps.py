"""What goes wrong around a run: kills, full disks, read-only folders and damaged caches."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

SEARCH = "run -m hydra/sweeper=pygad annotator=light rules=none tracking=none"
KERNEL = "from textent.runtime.arrays import kernel\n\n@kernel\ndef double(x):\n    return 2 * x\n"


def test_a_search_killed_outright_resumes_to_the_same_winner(command):
    line = [sys.executable, "-m", "textent", *SEARCH.split(), "hydra.sweep.dir=killed"]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as search:
        while search.poll() is None and not list(Path("killed").glob("journal/[!.]*.npz")):
            time.sleep(0.01)
        search.kill()
    assert not Path("killed/search.json").exists()
    status, shown = command(f"{SEARCH} hydra.sweep.dir=killed")
    assert (status, command(f"{SEARCH} hydra.sweep.dir=whole")[0]) == (0, 0)
    assert "Resuming" in shown
    killed, whole = (json.loads(Path(folder, "search.json").read_text()) for folder in ("killed", "whole"))
    assert all(killed[key] == whole[key] for key in ("overrides", "evaluated", "estimate"))


def test_a_search_whose_reader_has_left_still_finishes(command):
    arguments = [*SEARCH.split(), "algorithm=overlap", "hydra.sweep.dir=unread"]
    with subprocess.Popen([sys.executable, "-m", "textent", *arguments], stdout=subprocess.PIPE) as search:
        search.stdout.close()
    assert search.returncode == 0
    assert Path("unread/best/metrics.json").is_file()


def test_a_write_that_fails_leaves_the_earlier_run_whole(command):
    resource = pytest.importorskip("resource")
    run = "run annotator=light rules=none tracking=none hydra.run.dir=out"
    assert command(run)[0] == 0
    before = {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        status, shown = command(f"{run} seed=1")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, "File too large" in shown) == (1, True)
    assert {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")} == before


def test_kernels_compile_once_in_a_read_only_install_and_again_when_damaged(tmp_path):
    (tmp_path / "installed.py").write_text(KERNEL)
    # Root may write anywhere, but cannot make a folder where a file stands.
    (tmp_path / "__pycache__").write_text("")
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HOME": str(tmp_path / "cache")}

    def compiles():
        script = "from installed import double; print(double(21), len(double.stats.cache_misses))"
        answer, misses = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment
        ).split()
        assert answer == b"42"
        return int(misses)

    assert [compiles(), compiles()] == [1, 0]
    for path in (tmp_path / "cache").rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    assert [compiles(), compiles()] == [1, 0]


def test_a_cached_kernel_loads_without_numbas_compiler(tmp_path):
    """This fails if a release of Numba changes what `kernel_cache` relies on."""
    (tmp_path / "installed.py").write_text(KERNEL)
    script = "import sys, installed; installed.double(21); print('numba.np.linalg' in sys.modules)"
    compiler_loaded = [
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) for _ in range(2)
    ]
    assert [answer.strip() for answer in compiler_loaded] == [b"True", b"False"]
