"""Tree edit distance with unit costs, beside x-ted and edist.

Every system is given trees that are already built in its own form, and all must return the same
distances. Times are the least CPU time of several interleaved rounds.
"""

import time

import numpy as np
import xted
from edist.ted import standard_ted

from textent.algorithms.zhang_shasha import forest_distances, forests_of
from textent.annotation.passage import ROOT
from textent.annotation.spacy_parser import SpacyAnnotator
from textent.app.configuration import compose, settings_of
from textent.corpora.datasets import dataset_from
from textent.costs.links import Links
from textent.costs.scheme import CostScheme, batch_of, weigh
from textent.rules.book import rule_book

ROUNDS = 7
BATCH = 128


def preorder(passage):
    """Labels, parents and children, under one root above the sentences."""
    labels, parents, children = [], [], []

    def visit(position, parent):
        node = len(labels)
        labels.append("<root>" if position == ROOT else passage[position].form)
        parents.append(parent)
        children.append([])
        children[node] = [visit(child, node) for child in passage.children[position]]
        return node

    visit(ROOT, -1)
    return labels, parents, children


def contestants(name):
    pairs = SpacyAnnotator().annotate(dataset_from(settings_of(compose([f"data={name}"]))["data"]).test)
    trees = [(preorder(pair.text), preorder(pair.hypothesis)) for pair in pairs]
    links = Links(pairs, rule_book("none"), spelling=False)
    forests = [forests_of(side.offsets, side.heads) for side in (links.texts, links.hypotheses)]
    one, many = batch_of([CostScheme()]), batch_of([CostScheme()] * BATCH)
    return len(pairs), {
        "x-ted": (1, lambda: [xted.x_ted_compute(t[1], t[0], h[1], h[0]) for t, h in trees]),
        "edist": (1, lambda: [standard_ted(t[0], t[2], h[0], h[2]) for t, h in trees]),
        "textent": (1, lambda: forest_distances(weigh(links, one), *forests)[0][:, 0]),
        f"textent, batch of {BATCH}": (
            BATCH,
            lambda: forest_distances(weigh(links, many), *forests)[0][:, -1],
        ),
    }


def main():
    for name in ("rte3", "rte5"):
        pairs, systems = contestants(name)
        answers = [np.array(compute()) for _, compute in systems.values()]
        assert all(np.array_equal(answer, answers[0]) for answer in answers), "the distances differ"
        rates = dict.fromkeys(systems, 0.0)
        for _ in range(ROUNDS):
            for system, (configurations, compute) in systems.items():
                started = time.process_time()
                compute()
                rates[system] = max(rates[system], pairs * configurations / (time.process_time() - started))
        for system, rate in rates.items():
            ratio = rate / max(rates["x-ted"], rates["edist"])
            print(f"{name} test  {system:22} {rate:12,.0f} pairs a CPU-second  {ratio:5.1f}× the faster peer")


if __name__ == "__main__":
    main()
