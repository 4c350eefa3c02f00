"""Rank the nouns that a pronoun or a description may refer back to, by agreement and salience."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.roles import graph_of
from textent.annotation.passage import ROOT, Passage

_ROLES_BY_SALIENCE = {4.0: "nsubj nsubjpass", 2.0: "dobj", 1.5: "attr dative poss", 1.0: "pobj appos conj"}
_SALIENCE = {dep: salience for salience, deps in _ROLES_BY_SALIENCE.items() for dep in deps.split()}
_MAIN_CLAUSE, _NAMED, _SAME_SEX, _PER_SENTENCE, _PER_WORD = 1.0, 1.0, 2.0, 1.5, 0.01
_REACH = 120
"""How many words back an antecedent may lie."""
_NOT_THINGS = frozenset(("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "CARDINAL", "ORDINAL"))


def refers_back(passage: Passage, word: int) -> bool:
    """Return whether a word is a pronoun, or a description such as "the company", that refers to an earlier noun."""
    token = passage[word]
    if token.pos != "PRON":
        if token.tag != "NN" or token.lemma not in lexicon.meanings("pronouns.descriptions"):
            return False
        is_described = passage.dependents(word, "prep", "appos", "relcl") or graph_of(passage).descriptions(
            word
        )
        return not is_described and not {"the", "this"}.isdisjoint(passage.dependent_lemmas(word, "det"))
    if token.form.lower() != "it" or token.dep not in ("nsubj", "nsubjpass"):
        return token.form.lower() in lexicon.meanings("pronouns.pronouns")
    verb = passage[token.head]
    takes_clause = any(child > token.head for child in passage.dependents(token.head, "ccomp", "xcomp"))
    stands_for_clause = takes_clause and (verb.lemma == "be" or token.dep == "nsubjpass")
    return not stands_for_clause and verb.lemma not in lexicon.words("pronouns.impersonal")


def antecedents(passage: Passage, word: int) -> list[tuple[float, int]]:
    """Return the nouns that a word may stand for, each after its salience, the likeliest first."""
    tokens = passage.tokens
    anaphor = tokens[word]
    ranked = []
    for noun in _candidates(passage, word):
        token = tokens[noun]
        if (agreement := _agreement(passage, word, noun)) is not None:
            main = token.head == ROOT or tokens[token.head].head == ROOT
            distance = _PER_SENTENCE * (anaphor.sentence - token.sentence) + _PER_WORD * (word - noun)
            ranked.append((_SALIENCE[token.dep] + _MAIN_CLAUSE * main + agreement - distance, noun))
    return sorted(ranked, reverse=True)


def _candidates(passage: Passage, word: int) -> Iterator[int]:
    tokens, graph = passage.tokens, graph_of(passage)
    anaphor = tokens[word]
    barred = {anaphor.head} if anaphor.dep == "poss" else set()
    if anaphor.dep != "poss" and anaphor.head != ROOT and not anaphor.form.endswith(("self", "selves")):
        # "Ann blamed her" is not about Ann.
        barred = {link.word for link in graph.links(anaphor.head)}
    end = word
    *_, clause, root = [word, word, *passage.ancestors(word)]
    if anaphor.pos == "PRON" and tokens[clause].dep in ("advcl", "prep") and clause < root:
        # "After he resigned, Lee moved away."
        end = max([word, *(subject + 1 for subject in passage.dependents(root, "nsubj", "nsubjpass"))])
    for noun in range(max(word - _REACH, 0), end):
        token = tokens[noun]
        is_thing = token.pos in ("NOUN", "PROPN") and token.entity not in _NOT_THINGS
        if is_thing and token.dep in _SALIENCE and noun not in barred and noun != word:
            yield noun


def _agreement(passage: Passage, word: int, noun: int) -> float | None:
    """Return a bonus for agreeing well, or None if the noun cannot be meant."""
    anaphor, token = passage.tokens[word], passage.tokens[noun]
    graph = graph_of(passage)
    if anaphor.pos != "PRON":
        is_of_its_kind = token.entity == lexicon.meanings("pronouns.descriptions")[anaphor.lemma]
        return 0.0 if token.pos == "PROPN" and is_of_its_kind else None
    kind, plural = lexicon.meanings("pronouns.pronouns")[anaphor.form.lower()], token.tag in ("NNS", "NNPS")
    if kind == "plural":
        if plural or graph.child(noun, "conj") is not None:
            return 0.0
        is_collective = token.entity == "ORG" or token.lemma in lexicon.words("pronouns.collective")
        return -_NAMED if is_collective else None
    if plural and token.pos != "PROPN":
        return None
    names = graph.names(noun)
    sexes = [sex for sex in ("male", "female") if not names.isdisjoint(lexicon.words(f"pronouns.{sex}"))]
    person = bool(sexes) or token.entity == "PERSON" or not names.isdisjoint(lexicon.words("pronouns.people"))
    if kind == "thing":
        return None if person and token.entity in ("PERSON", "") else _NAMED * (token.pos == "PROPN")
    if sexes:
        return _NAMED * (token.pos == "PROPN") + _SAME_SEX / 2 if kind in sexes else None
    if person:
        return _NAMED * (token.pos == "PROPN")
    # Taggers often miss that a name is a person's.
    if token.pos == "PROPN":
        return None if token.entity in ("GPE", "LOC", "NORP") else -_NAMED
    return -_NAMED if token.lemma.endswith(tuple(lexicon.words("pronouns.personal_endings"))) else None
