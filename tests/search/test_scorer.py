import numpy as np
import pytest
from sklearn import metrics

from textent.app.search_plan import SearchPlan
from textent.pairs import Pair
from textent.search.effects import gene_effects, shortfall
from textent.search.fitness import ALL_FOLDS, CROSS_VALIDATED, TRAINING
from textent.search.genetic import Evolution
from textent.search.journal import Scored
from textent.search.scorer import GenomeScorer
from textent.search.selection import Selection
from textent.search.space import Gene, Space

SWITCHES = Space([Gene(name, (False, True)) for name in "abcdefghij"])


def scorer_for(pairs, ways, *arguments):
    plan = SearchPlan(exhaustive=False, arguments=list(arguments))
    return plan, GenomeScorer(plan.genes, plan.model_for, pairs, ways, seed=0)


@pytest.mark.parametrize(
    ("ways", "objective"), [(2, "accuracy"), (2, "macro_f1"), (3, "accuracy"), (3, "macro_f1")]
)
def test_a_genome_scores_what_an_ordinary_model_does(demo, tmp_path, ways, objective):
    rare = [pair._replace(extra={"task": "rare"}) for pair in demo.test[:15]]
    pairs = [
        *demo.train,
        *rare,
        Pair("Same.", "Same.", gold=rare[0].gold),
        Pair("", "Empty.", gold=rare[0].gold),
    ]
    plan, scorer = scorer_for(pairs, ways, f"objective={objective}")
    oracle = (
        metrics.accuracy_score
        if objective == "accuracy"
        else lambda *both: metrics.f1_score(*both, average="macro")
    )
    gold = [pair.gold.for_ways(ways) for pair in pairs]
    random = np.random.default_rng(ways)
    for algorithm in plan.search(tmp_path).algorithms:
        genomes = random.integers(2, size=(10, 18)).astype(np.uint16)
        for genome, scores in zip(genomes[:3], scorer.score({"algorithm": algorithm}, genomes), strict=False):
            labels = plan.model_for({"algorithm": algorithm} | plan.genes.assignment(genome)).fit(pairs, ways)
            assert scores[TRAINING, ALL_FOLDS] == pytest.approx(oracle(gold, labels.fitted))
            assert scores[CROSS_VALIDATED, ALL_FOLDS] == pytest.approx(oracle(gold, labels.cross_validated))
        assert scorer.score_system({"algorithm": algorithm} | plan.genes.assignment(genome)) == pytest.approx(
            scores
        )


def test_a_view_ignores_the_labels_of_its_fold(demo):
    _, scorer = scorer_for(demo.train, 2)
    genomes = np.random.default_rng(0).integers(2, size=(20, 18)).astype(np.uint16)
    before = scorer.score({}, genomes)
    scorer.gold[scorer.folds == 3] ^= 1
    changed = (scorer.score({}, genomes) != before).any(axis=(0, 1))
    assert changed.tolist() == [True, True, True, False, True, True]


def test_the_default_space_has_eighteen_switches_that_each_change_the_result(data_folder, tmp_path):
    plan = SearchPlan(exhaustive=True, arguments=["data=rte3"])
    scorer = GenomeScorer(plan.genes, plan.model_for, plan.dataset.train[::2], 2, seed=0)
    assert [gene.values for gene in plan.genes.genes] == [(False, True)] * 18
    genomes = np.random.default_rng(0).integers(2, size=(8, 18)).astype(np.uint16)
    for flip in np.eye(18, dtype=np.uint16):
        assert (scorer.score({}, genomes) != scorer.score({}, genomes ^ flip)).any()


@pytest.mark.parametrize(("lead", "is_chosen"), [(0.03, False), (0.1, True)])
def test_cautious_selection_leaves_the_first_genome_only_for_a_clear_lead(demo, lead, is_chosen):
    _, scorer = scorer_for(demo.train, 2, "annotator=light", "rules=none", "cost.idf=false,true")
    genomes = scorer.space.genomes(0, 2)
    scores = scorer.score({}, genomes[:1]) + np.array([0, lead])[:, None, None]
    scored = Scored(genomes, scores, np.ones((2, ALL_FOLDS + 1), bool), np.zeros(0))
    winner = Selection(scorer, {None: scored}, CROSS_VALIDATED, ALL_FOLDS).winner("cautious")
    assert winner == {"cost.idf": is_chosen}


def test_effects_recover_a_known_formula():
    genomes = SWITCHES.genomes(0, SWITCHES.size)
    found = gene_effects(
        SWITCHES, [(genomes, 0.5 - 0.03 * genomes[:, 0] + 0.04 * genomes[:, 1] * genomes[:, 2])]
    )
    assert {row["gene"]: row["effect"] for row in found["effects"][:3]} == pytest.approx(
        {"a": -0.03, "b": 0.02, "c": 0.02}
    )
    assert found["interactions"][0] == {"genes": ["b", "c"], "effect": pytest.approx(0.04)}


def test_effects_are_not_fooled_by_genes_that_vary_together():
    genomes = np.random.default_rng(0).integers(2, size=(200, 10))
    genomes[:170, 1] = genomes[:170, 0]
    effects = gene_effects(SWITCHES, [(genomes, 0.5 + 0.1 * genomes[:, 0])])["effects"]
    assert [row["effect"] for row in effects] == pytest.approx([0.1] + [0] * 9)


def test_evolution_beats_chance_on_a_smooth_landscape():
    gaps = shortfall(SWITCHES, SWITCHES.genomes(0, SWITCHES.size).mean(axis=1), Evolution(), seed=0)
    assert gaps["genetic"] < 0.02 < gaps["random"]


@pytest.mark.parametrize(
    ("evolution", "generations"),
    [(Evolution(patience=3), 3), (Evolution(patience=99), 20), (Evolution(time_budget=1e-9), 1)],
)
def test_evolution_stops_on_convergence_generations_or_time(evolution, generations):
    assert len(evolution.evolve(SWITCHES, lambda genomes: np.zeros(len(genomes)), [0])) == 1 + generations


@pytest.mark.parametrize("selection", ["rws", "sus"])
def test_selection_by_fitness_works_when_every_fitness_is_zero(selection):
    evolution = Evolution(parent_selection=selection, patience=2)
    assert evolution.evolve(SWITCHES, lambda genomes: np.zeros(len(genomes)), [0]) == [0, 0, 0]
