"""Table 1 of Kouylekov, Mehdad and Negri: the default genetic search on RTE1–5, beside the paper's figures.

    python -m experiments.papers.edits_ga [--seeds 5] [OVERRIDE ...]

`experiment=system` is such an override. With none, it fails if a score differs from expected.json.
"""

import argparse

import numpy as np

from experiments.measuring import check_expected, search_once
from textent.evaluation.challenges import CHALLENGES

SETS = ("rte1", "rte2", "rte3", "rte4", "rte5")
PAPER_TIMES = dict(zip(SETS, ("8m 24s", "9m 8s", "9m", "30m 54s", "8m 23s"), strict=True))
PAPER_COLUMNS = ("best", "average", "lowest", "edits", "edits_ga")


def percent(score):
    return f"{'–':>9}" if score is None else f"{100 * score:9.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("overrides", nargs="*")
    args = parser.parse_args()
    print(
        "set  "
        + "".join(f"{name:>9}" for name in (*PAPER_COLUMNS, "its time", "textent", "estimate", "our time"))
    )
    means, scores = {}, {}
    for name in SETS:
        searches = [
            search_once(f"data={name}", f"seed={seed}", *args.overrides) for seed in range(args.seeds)
        ]
        scores |= {f"table1 {name} seed {seed}": found["test"] for seed, found in enumerate(searches)}
        test, estimate, seconds = means[name] = np.mean(
            [[s["test"], s["estimate"], s["seconds"]] for s in searches], axis=0
        )
        paper = "".join(percent(getattr(CHALLENGES[name], column)) for column in PAPER_COLUMNS)
        print(
            f"{name} {paper}{PAPER_TIMES[name]:>9}{percent(test)}{percent(estimate)}{seconds:8.1f}s",
            flush=True,
        )
    ours, theirs = (
        np.mean([means[name][0] for name in SETS]),
        np.mean([CHALLENGES[name].edits_ga for name in SETS]),
    )
    # RTE4 is trained on RTE3, so its estimate is for another kind of data.
    gap = np.mean([abs(test - estimate) for name, (test, estimate, _) in means.items() if name != "rte4"])
    print(f"Mean test accuracy {ours:.2%}, against EDITS-GA's {theirs:.2%}.")
    print(f"On RTE1, 2, 3 and 5 the estimate is {100 * gap:.2f} points from the test score on average.")
    if not args.overrides:
        check_expected(scores)


if __name__ == "__main__":
    main()
