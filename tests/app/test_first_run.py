import os
import subprocess
import sys

# The run itself cannot build WordNet's rules, so they can only come from the second process.
RUN = """
import os, sys
os.sched_getaffinity = lambda pid: {0, 1}
from textent.cli.main import main
from textent.rules import wordnet

wordnet.wordnet_rules = None
sys.exit(main(sys.argv[1:]))
"""


def write_wordnet(folder):
    """Its one synset makes "blick" and "florp" synonyms."""
    folder.mkdir(parents=True)
    for pos in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc", "cntlist.rev"):
            (folder / name).touch()
    (folder / "lexnames").write_text("00\tnoun.Tops\t1\n")
    (folder / "data.noun").write_text("00000000 00 n 02 blick 0 florp 0 000 | a thing\n")
    (folder / "index.noun").write_text("blick n 1 0 1 0 00000000\nflorp n 1 0 1 0 00000000\n")


def test_a_first_run_uses_the_rules_that_a_second_process_built(tmp_path):
    write_wordnet(tmp_path / "corpora" / "wordnet")
    (tmp_path / "test.csv").write_text("text,hypothesis,label\nA blick fell.,A florp fell.,entailment\n")
    settings = ["annotator=light", "tracking=none", "data.test=test.csv", "hydra.run.dir=out"]
    environment = os.environ | {"NLTK_DATA": str(tmp_path), "TEXTENT_CACHE": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-c", RUN, "run", *settings], cwd=tmp_path, env=environment, check=True)
    assert "wordnet" in (tmp_path / "out" / "predictions.jsonl").read_text()
