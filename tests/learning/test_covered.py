"""Whatever the training pairs say, a hypothesis that the text wholly covers is not too far."""

import pytest

from textent.app.composition import compose_model
from textent.labels import Label
from textent.pairs import Pair

COVERED = Pair("The tram reached the old depot at noon.", "The tram reached the depot.")


def misleading(hypothesis, other):
    """Most pairs that plainly are entailments have the other label."""
    near = [
        Pair(
            f"A poodle left pier {n} at dawn.",
            hypothesis.format(n),
            gold=other if n % 5 else Label.ENTAILMENT,
        )
        for n in range(20)
    ]
    return near + [
        Pair(f"A heron stood in pond {n}.", f"A fox caught hen {n + 50}.", gold=other) for n in range(10)
    ]


@pytest.mark.parametrize("other", [Label.NOT_ENTAILMENT, Label.UNKNOWN])
@pytest.mark.parametrize(
    "settings",
    [
        "",
        "objective=macro_f1",
        "engine=lex+neg+general",
        "engine=lex+general combiner=vote",
        "engines.general.members=[{algorithm:lcs},{algorithm:overlap}] engines.general.stack_penalty=1",
    ],
)
def test_a_covered_hypothesis_is_entailed(settings, other):
    model = compose_model(settings.split())
    model.fit(misleading("A poodle left pier {}.", other))
    (prediction,) = model.explain([COVERED])
    assert prediction.label is Label.ENTAILMENT
    assert 0 <= prediction.results[-1].distance <= prediction.results[-1].threshold


def test_a_sum_of_specialised_engines_still_entails():
    model = compose_model(["engine=lex+neg"])
    pairs = misleading("A dog left pier {} at dawn.", Label.NOT_ENTAILMENT)
    model.fit(pairs)
    assert model.predict(pairs[:1]) == [Label.ENTAILMENT]
