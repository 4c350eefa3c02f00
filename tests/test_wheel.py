"""The wheel, installed outside the checkout, works on the libraries of this environment."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import textent

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    uv = pytest.importorskip("uv").find_uv_bin()
    built, site = tmp_path_factory.mktemp("wheel"), tmp_path_factory.mktemp("site")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", built, ROOT], check=True)
    (wheel,) = built.glob(f"textent-{textent.__version__}-*.whl")
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--no-cache", "--python", sys.executable]
    subprocess.run([*install, "--target", site, wheel], check=True)
    return site


@pytest.fixture
def installed(site, tmp_path):
    """Run the installed script. With -S, Python does not see the editable checkout."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    script = [sys.executable, "-S", site / "bin" / "textent"]
    return lambda *words: subprocess.check_output([*script, *words], cwd=tmp_path, env=environment, text=True)


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if not any(part.startswith((".", "__pycache__")) for part in path.parts)}


def test_every_file_of_the_package_and_every_config_is_installed(site):
    assert files_in(ROOT / "textent") - files_in(site / "textent") == set()
    assert files_in(ROOT / "conf") == files_in(site / "textent" / "conf")


def test_it_states_its_version(installed):
    assert installed("--version") == f"textent {textent.__version__}\n"


def test_it_explains(installed):
    shown = installed("explain", "Nobody owns a mammal.", "Nobody owns a dog.", "--model", "rules", "--json")
    assert json.loads(shown)["label"] == "entailment"


def test_it_runs(installed, tmp_path):
    installed("run", "data=neg", "engine=neg", "combiner=vote", "tracking=none", "hydra.run.dir=out")
    assert json.loads((tmp_path / "out" / "metrics.json").read_text())["test"]["accuracy"] > 0.9
    assert (tmp_path / "out" / "report.html").is_file()
