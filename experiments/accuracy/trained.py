"""Test accuracy of the trained systems. It fails if a score differs from expected.json.

python -m experiments.accuracy.trained [general] [rules] [languages]
"""

import os
import sys
from pathlib import Path

import numpy as np

from experiments.measuring import check_expected, run_once, search_once

RTE = [f"data=rte{number}" for number in range(1, 6)]


def on_rte(*system):
    scores = {" ".join([*system, data]): run_once(*system, data)["test"]["accuracy"] for data in RTE}
    return scores | {" ".join([*system, "mean of RTE1–5"]): float(np.mean(list(scores.values())))}


def general():
    return on_rte("engine=general")


def rules():
    others = (["data=rte5", "data.ways=3"], ["data=sick"])
    three_way = {
        " ".join(["experiment=rules", *data]): run_once("experiment=rules", *data)["test"]["accuracy"]
        for data in others
    }
    return on_rte("experiment=rules") | three_way


def languages():
    scores = {}
    for language, name in (("de", "RTE3-DE"), ("it", "RTE3-ITA")):
        folder = Path(os.environ["TEXTENT_DATA"], f"rte3-{language}")
        data = [
            f"data.train={folder / name}-dev-set.xml",
            f"data.test={folder / name}-test-set-GS.xml",
            "data.ways=2",
        ]
        scores[f"search on RTE3, language={language}"] = search_once(
            "annotator=light", f"language={language}", *data
        )["test"]
    return scores


if __name__ == "__main__":
    measured = {}
    for part in (general, rules, languages):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for label, score in part().items():
                measured[label] = score
                print(f"{label:45} {score:.2%}", flush=True)
    check_expected(measured)
