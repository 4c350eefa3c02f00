from dataclasses import dataclass, field

import numpy as np
import pytest

from textent.app.composition import compose_model
from textent.app.search_plan import SearchPlan
from textent.cascade import Cascade
from textent.combiners.learned import Learned
from textent.combiners.vote import Vote
from textent.edits import Relation
from textent.engines.engine import Finding
from textent.engines.general import GeneralEngine
from textent.engines.lex import LexicalEngine
from textent.engines.neg import NegationEngine
from textent.engines.sharing import SharedMeasurements
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.search.fitness import ALL_FOLDS, CROSS_VALIDATED, TRAINING
from textent.search.scorer import GenomeScorer
from textent.search.space import Gene, Space


@dataclass(kw_only=True)
class FirstWords(SpecialisedEngine):
    """It has no bundled set, so each fold trains its threshold."""

    examined: list = field(default_factory=list, init=False)

    name = "first"
    span = 3

    def examine(self, pair):
        self.examined.append(pair)
        said, wanted = pair.text[0].form, pair.hypothesis[0].form
        if said == wanted:
            return NOTHING
        return Finding([explained_edit(pair, [0], [0], Relation.EXCLUSION, "differ", 1 / (1 + len(said)))])


@pytest.fixture(scope="module")
def pairs(demo):
    """With labels that no system gets all right, hypotheses of two claims, and pairs that need no engine."""
    random = np.random.default_rng(0)
    labels = [Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN]
    noisy = [
        pair._replace(
            gold=labels[random.integers(3)] if random.random() < 0.3 else pair.gold,
            extra={"task": "ab"[number % 2]},
        )
        for number, pair in enumerate(demo.train[::2])
    ]
    joined = [
        one._replace(text=f"{one.text} {other.text}", hypothesis=f"{one.hypothesis} {other.hypothesis}")
        for one, other in zip(demo.test[::15], demo.test[7::15], strict=False)
    ]
    return [*noisy, *joined, Pair("Same.", "Same.", gold=labels[2]), Pair("", "Empty.", gold=labels[0])]


def scorer_for(pairs, ways, *arguments):
    plan = SearchPlan(exhaustive=False, space="system", arguments=list(arguments))
    return plan, GenomeScorer(plan.genes, plan.model_for, pairs, ways, seed=0)


def accuracy(labels, pairs, ways):
    return np.mean([label is pair.gold.for_ways(ways) for label, pair in zip(labels, pairs, strict=True)])


@pytest.mark.parametrize("ways", [2, 3])
def test_a_system_scores_in_a_search_what_it_does_in_a_run(pairs, ways):
    plan, scorer = scorer_for(pairs, ways)
    genomes = np.random.default_rng(ways).integers(2, size=(4, 18)).astype(np.uint16)
    genomes[:, 12], genomes[-2:, :10] = [0, 1, 0, 1], 1
    for genome, scores in zip(genomes, scorer.score({}, genomes), strict=True):
        labels = compose_model(plan.overrides_for(plan.genes.assignment(genome))).fit(pairs, ways)
        assert scores[TRAINING, ALL_FOLDS] == accuracy(labels.fitted, pairs, ways)
        assert scores[CROSS_VALIDATED, ALL_FOLDS] == accuracy(labels.cross_validated, pairs, ways)


@pytest.mark.parametrize(
    ("ways", "arguments"),
    [
        (2, ["objective=f1", "engines.general.by_task=choice(false,true)"]),
        (3, ["objective=macro_f1", "algorithm=tree", "cost.insertion=interval(0.5,2)"]),
    ],
)
def test_a_batch_scores_what_each_system_does_alone_in_every_view(pairs, ways, arguments):
    plan, scorer = scorer_for(pairs, ways, "rules=builtin", *arguments)
    genomes = np.random.default_rng(ways).integers(plan.genes.shape, size=(6, 18)).astype(np.uint16)
    genomes[:, :11], genomes[:, 11] = np.repeat(genomes[:2, :11], 3, axis=0), [0, 0, 0, 1, 1, 1]
    alone = [scorer.score_system(plan.genes.assignment(genome)) for genome in genomes]
    assert (scorer.score({}, genomes) == alone).all()
    assert len(np.unique(alone, axis=0)) > 2


@pytest.mark.parametrize("combiner", [Vote, lambda: Learned(staged=True)])
def test_a_users_engine_is_searched_in_batches_too(pairs, combiner, monkeypatch):
    def model_for(assignment):
        engines = [FirstWords(), NegationEngine()]
        engines = [each for each in engines if assignment.get(f"engines.{each.name}.enabled", True)]
        return Model(cascade=Cascade(engines=[*engines, GeneralEngine()], combiner=combiner()))

    space = Space([Gene(f"engines.{name}.enabled", (True, False)) for name in ("first", "neg")])
    scorer, genomes = GenomeScorer(space, model_for, pairs, 2, seed=0), space.genomes(0, 4)
    alone = [scorer.score_system(space.assignment(genome)) for genome in genomes]
    monkeypatch.delattr(GenomeScorer, "score_system")
    assert (scorer.score({}, genomes) == alone).all()
    assert len(np.unique(alone, axis=0)) == 4


def test_an_engine_examines_each_state_once_and_finds_what_it_would_alone(pairs):
    annotated, last = Model().annotate(pairs), FirstWords()
    shared, cascades = SharedMeasurements(annotated), []
    for first in ([], [LexicalEngine()]):
        for second in ([], [NegationEngine()]):
            cascades.append([*first, *second, last, GeneralEngine()])
    measured = list(map(shared.measure, cascades))
    edits = [[bool(each.finding(row).edits) for each in measured[-1][:2]] for row in range(len(pairs) - 2)]
    assert len(last.examined) == sum(2 ** sum(by_engine) for by_engine in edits) < 3 * len(pairs)
    for engines, measurements in zip(cascades, measured, strict=True):
        cascade = Cascade(engines=engines, order="given")
        for ours, theirs in zip(*map(cascade.judge, (measurements, cascade.measure(annotated))), strict=True):
            assert [ours.result(row) for row in range(len(pairs))] == list(
                map(theirs.result, range(len(pairs)))
            )


def test_the_system_space_has_eighteen_switches_that_each_change_the_result(data_folder):
    plan = SearchPlan(exhaustive=True, space="system", arguments=["data=rte3"])
    scorer = GenomeScorer(plan.genes, plan.model_for, plan.dataset.train[::2], 2, seed=0)
    assert plan.genes.shape == (2,) * 18
    genomes = np.zeros((2, 18), np.uint16)
    genomes[1, 12] = 1
    for flip in np.eye(18, dtype=np.uint16):
        assert (scorer.score({}, genomes) != scorer.score({}, genomes ^ flip)).any()
