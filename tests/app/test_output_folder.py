import json
from pathlib import Path

import pytest

RUN = "run annotator=light rules=none tracking=none"
SEARCH = f"{RUN} -m hydra/sweeper=exhaustive algorithm=lcs cost.idf=true,false"
PAIRS = '{"text": "Rain fell all day.", "hypothesis": "Rain fell.", "label": "entailment"}\n'


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"{RUN} hydra.run.dir=d data.test=d/predictions.jsonl", "d/predictions.jsonl"),
        (f"{RUN} hydra.run.dir=d data.test=[link.jsonl]", "d/predictions.jsonl"),
        (f"{RUN} hydra.run.dir=d rules=builtin+d/model/own.yaml", "d/model/own.yaml"),
        (f"{SEARCH} hydra.sweep.dir=d data.test=d/best/predictions.jsonl", "d/best/predictions.jsonl"),
        (f"{SEARCH} hydra.sweep.dir=d data.test=d/search.json", "d/search.json"),
    ],
)
def test_a_run_does_not_displace_its_own_input(command, line, name):
    Path(name).parent.mkdir(parents=True)
    Path(name).write_text(PAIRS)
    Path("link.jsonl").symlink_to(name)
    status, shown = command(line)
    assert (status, "where the results would go" in shown) == (1, True)
    assert files(".") == {Path(name): PAIRS.encode(), Path("link.jsonl"): PAIRS.encode()}


def test_a_run_does_not_displace_files_that_no_run_wrote(command):
    Path("model").mkdir()
    Path("model/notes.txt").write_text("mine")
    assert "holds no earlier run" in command(f"{RUN} hydra.run.dir=.")[1]
    assert files(".") == {Path("model/notes.txt"): b"mine"}


def test_a_folder_that_is_used_again_keeps_each_earlier_run_whole(command):
    command(f"{RUN} hydra.run.dir=out")
    first = files("out")
    assert command(f"{RUN} hydra.run.dir=out data.test=absent.csv")[0] == 1
    assert files("out") == first
    for number, algorithm in enumerate(["lcs", "rouge"], 1):
        assert f"previous/{number}" in command(f"{RUN} hydra.run.dir=out algorithm={algorithm}")[1]
    assert files("out/previous/1") == first
    assert "algorithm=rouge" in json.loads(Path("out/metrics.json").read_text())["overrides"]
    assert "algorithm=rouge" in Path("out/.hydra/overrides.yaml").read_text()


def test_a_search_that_is_repeated_keeps_its_earlier_results(command):
    command(f"{SEARCH} hydra.sweep.dir=s")
    first = Path("s/search.json").read_bytes()
    assert command(f"{SEARCH} hydra.sweep.dir=s hydra.sweeper.selection=best")[0] == 0
    assert Path("s/previous/1/search.json").read_bytes() == first
    assert command("compare s s/best/previous/1")[0] == 0
