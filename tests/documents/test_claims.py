import pytest

from textent.documents.claims import claims_of

ANSWER = """Hi Anna! Great question. Here is a summary:

## Pets

The hotel does not allow:
- dogs
- **cats** over 5 kg [1]

**Room rates**

| Room | Price |
|---|---|
| Blue | 80 |

```
book --room blue
```

Would you like more? Let me know if so."""


def texts(hypothesis):
    return [claim.text for claim in claims_of(hypothesis)]


def test_only_assertions_are_claims_and_they_keep_their_meaning():
    assert [(claim.text, ANSWER[slice(*claim.span)]) for claim in claims_of(ANSWER)] == [
        ("The hotel does not allow: dogs.", "dogs"),
        ("The hotel does not allow: cats over 5 kg.", "cats** over 5 kg"),
        ("Room: Blue; Price: 80.", "Blue | 80"),
    ]


@pytest.mark.parametrize("hypothesis", ["Yes.", "Is it open?", "Hello", "a red car", "She died in 1934."])
def test_one_sentence_is_always_one_claim(hypothesis):
    assert texts(hypothesis) == [hypothesis]


@pytest.mark.parametrize("hypothesis", ["", " \n", "...", "👍", "<p></p>", "Thank you. Hope this helps!"])
def test_a_hypothesis_without_content_has_no_claims(hypothesis):
    assert texts(hypothesis) == []


@pytest.mark.parametrize(
    "sentence",
    ["Hello, the bridge fell.", "The day was nice.", "It was great.", "Help is here to stay.", "New York"],
)
def test_what_only_resembles_small_talk_is_checked(sentence):
    assert texts(f"{sentence}\nTom left.") == [sentence, "Tom left."]


@pytest.mark.parametrize(
    ("hypothesis", "last"),
    [
        ("Lea Roth was a chemist. She died in 1934.", "Lea Roth died in 1934."),
        ("Lea Roth was born in Graz. She studied. In 1990, she moved.", "In 1990, Lea Roth moved."),
        ("Ada was a poet. She left. Lea was a chemist. Her son is Tom.", "Lea's son is Tom."),
        ("The tower was built in 1889. It is tall.", "The tower is tall."),
        ("The workers went on strike. They won.", "The workers won."),
        ("The tower is tall. It is important to book.", "It is important to book."),
        ("Tom left. Anna said that she stayed.", "Anna said that she stayed."),
    ],
)
def test_pronouns_are_resolved(hypothesis, last):
    assert texts(hypothesis)[-1] == last


@pytest.mark.parametrize(
    "hypothesis",
    ["Anna met Tom. He smiled.", "The firm launched a phone. It costs $5.", "Police held a man. He fled."],
)
def test_a_doubtful_pronoun_is_read_with_its_earlier_sentence(hypothesis):
    last = claims_of(hypothesis)[-1]
    assert last.text == hypothesis
    assert hypothesis[slice(*last.span)] == hypothesis.split(". ")[1]


def test_a_name_leads_back_to_its_pronoun():
    hypothesis = "Lea Roth was a chemist. *She* died in **1934**."
    claim = claims_of(hypothesis)[1]
    assert hypothesis[slice(*claim.source_span(0, len("Lea")))] == "She"
    assert hypothesis[slice(*claim.source_span(claim.text.index("1934"), len(claim.text) - 1))] == "1934"


@pytest.mark.parametrize(
    ("hypothesis", "claims"),
    [
        ("According to the passage, Tom left.", ["Tom left."]),
        ("Here is a summary: Tom left. Anna stayed.", ["Tom left.", "Anna stayed."]),
        (
            "Not included\n\n- ink\n- tools\n  - a saw",
            ["Not included: ink.", "Not included: tools.", "Not included: tools: a saw"],
        ),
        (
            "# Banned\n- dogs\n- Cats may stay in the garden all day.",
            ["Banned: dogs.", "Cats may stay in the garden all day."],
        ),
    ],
)
def test_frames_are_dropped_and_labels_kept(hypothesis, claims):
    assert texts(hypothesis) == claims
