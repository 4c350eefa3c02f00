import random

from textent.annotation.alignment import align
from textent.annotation.draft import Draft
from textent.annotation.passage import ROOT, Passage, Token


def test_moving_words_mends_capitals_and_spaces(parsed):
    text = parsed("The council met in Leeds, then left.", "x").text
    draft = Draft(text)
    draft.move([3, 4], beside=0)
    assert str(draft.finish()) == "In Leeds the council met, then left."


def test_a_replacement_inherits_the_head_and_the_dependents(parsed):
    pair = parsed("Police stopped the red car.", "A motor vehicle stopped.")
    draft = Draft(pair.text)
    draft.replace([4], pair.hypothesis, [1, 2])
    text = draft.finish()
    assert str(text) == "Police stopped the red motor vehicle."
    assert (text[5].dep, text[5].head, text.children[5]) == ("dobj", 1, [2, 3, 4])


def test_random_edits_agree_with_a_plain_list_and_leave_a_tree():
    for seed in range(300):
        chance = random.Random(seed)
        size = chance.randint(2, 12)
        heads = [ROOT, *(chance.randrange(word) for word in range(1, size))]
        draft = Draft(Passage(Token(f"w{word}", "w", head=head) for word, head in enumerate(heads)))
        expected = list(range(size))
        for _ in range(chance.randint(1, 6)):
            if len(expected) < 2:
                break
            word, beside = chance.sample(expected, 2)
            action, after = chance.choice(("delete", "move", "add")), chance.random() < 0.5
            if action == "add":
                word = draft.add(Token(f"w{len(heads)}", "w", head=word), beside=beside, after=after)
                heads.append(draft.tokens[word].head)
            else:
                expected.remove(word)
                draft.delete([word]) if action == "delete" else draft.move([word], beside=beside, after=after)
            if action != "delete":
                expected.insert(expected.index(beside) + after, word)
        finished = draft.finish()
        assert [token.form for token in finished] == [f"w{word}" for word in expected]
        for word, token in zip(expected, finished, strict=True):
            head = heads[word]
            while head != ROOT and head not in expected:
                head = heads[head]
            assert token.head == (ROOT if head == ROOT else expected.index(head))


def test_a_repeated_word_aligns_with_its_likest_occurrence(parsed):
    pair = parsed("The red car passed the blue car.", "The blue car stopped.")
    assert align(pair.text, pair.hypothesis) == {0: 4, 1: 5, 2: 6, 4: 7}


def test_one_form_aligns_whatever_its_lemmas():
    assert align(Passage([Token("a", "a"), Token("saw", "see")]), Passage([Token("Saw", "saw")])) == {0: 1}
