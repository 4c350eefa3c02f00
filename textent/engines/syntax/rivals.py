"""Evidence that the text does not merely lack a link, but has another in its place."""

from textent.annotation.graph import MODIFIER, OBJECT, ROLES, SUBJECT, Graph, Via
from textent.annotation.passage import ROOT
from textent.engines.clauses.mentions import WORDS, is_definite
from textent.engines.syntax.claims import CORE, Claim
from textent.rules.patterns_notation import DESCRIBES, PREPOSITIONS

_GUESSED = (Via.PARTICIPLE, Via.CONTROL)
"""Links that rest on an attachment which parsers often get wrong."""


def rival(graph: Graph, claim: Claim, head: int, word: int) -> int | None:
    """The word that has the role instead; ROOT if `word` plainly has another; None if nothing is amiss."""
    tokens, role = graph.tokens, claim.role
    if role not in ROLES and role != DESCRIBES and head in graph.fillers(word, role):
        return None if role in WORDS.mutual else ROOT
    if claim.via in _GUESSED or tokens[word].pos == "VERB" or tokens[word].lemma == "it":
        return None
    if role == DESCRIBES:
        return _other_holder(graph, head, word)
    if role == MODIFIER:
        holder = tokens[word].head
        elsewhere = tokens[word].dep == "amod" and tokens[head].dep not in ("compound", "nmod")
        inside = head in graph.passage.ancestors(holder) and graph.first_conjunct(holder) != head
        return ROOT if elsewhere and not inside else None
    links = graph.links(head)
    other_roles = {link.role for link in links if link.word == word}
    if role not in CORE and not (
        role in PREPOSITIONS and (other_roles or _modifies_another(graph, word, role, head))
    ):
        return None
    if claim.via is Via.COORDINATION and "with" in other_roles:
        return None
    rivals = [link for link in links if link.role == role]
    if any(tokens[link.word].pos == "PRON" or _stands_for(graph, link.word, word) for link in rivals):
        return None
    if rivals:
        is_guess = rivals[0].via in _GUESSED and not other_roles and tokens[head].dep != "xcomp"
        return None if is_guess else rivals[0].word
    if role in CORE and tokens[head].pos == "NOUN" and other_roles & {"of", "by"}:
        return ROOT
    if role not in CORE or tokens[head].pos != "VERB" or tokens[head].dep == "amod":
        return None
    in_another_clause = role == OBJECT and tokens[word].dep in ("nsubj", "nsubjpass")
    return ROOT if other_roles & {SUBJECT, OBJECT} or in_another_clause else None


def _other_holder(graph: Graph, description: int, word: int) -> int | None:
    tokens = graph.tokens
    holders = [link.word for link in graph.descriptions(description)]
    if tokens[description].dep == "amod":
        holders.append(tokens[description].head)
    holders = [holder for holder in holders if tokens[holder].pos in ("PROPN", "NOUN")]
    return holders[0] if holders and not _stands_for(graph, holders[0], word) else None


def _modifies_another(graph: Graph, word: int, role: str, noun: int) -> bool:
    """Whether "in the car" belongs to another argument of the verb than `noun`."""
    tokens = graph.tokens
    if tokens[word].dep != "pobj" or (holder := tokens[tokens[word].head].head) == ROOT:
        return False
    are_arguments = {tokens[holder].dep, tokens[noun].dep} == {"nsubj", "dobj"}
    return are_arguments and word in graph.fillers(holder, role)


def _stands_for(graph: Graph, noun: int, part: int) -> bool:
    """ "A bamboo cane" and "a pot of chili" may be called bamboo and chili; "Lee's aide" is not Lee."""
    tokens = graph.tokens
    while tokens[part].dep in ("compound", "amod", "nmod", "npadvmod", "nummod"):
        if tokens[part].entity == "PERSON" and tokens[tokens[part].head].pos == "NOUN":
            return False
        part = tokens[part].head
        if part == noun:
            return True
    is_substance = tokens[part].pos == "NOUN" and not is_definite(graph.passage, part)
    return (is_substance and part in graph.fillers(noun, "of") and graph.child(part, "det") is None) or any(
        tokens[child].form.lower() in ("along", "together") for child in graph.children[noun]
    )
