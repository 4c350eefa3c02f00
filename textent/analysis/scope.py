"""How far a negation or a quantifier reaches in an English dependency tree."""

from textent import lexicon
from textent.annotation.dependencies import NOMINAL, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT, Passage

_ASIDES = ("appos", "parataxis", "intj")
_WITHIN_CLAUSE = frozenset(
    (*SUBJECTS, "dobj", "attr", "dative", "oprd", "acomp", "pobj", "prep", "agent", "poss", "conj")
) | {"advmod", "npadvmod"}


def phrase_scope(passage: Passage, head: int) -> list[int]:
    """Return a word and what restricts it. Remarks on the side, which stay true under any operator, are left out."""
    children = passage.children
    scope = [head]
    for word in scope:
        scope += [child for child in children[word] if not is_aside(passage, child)]
    return scope


def predicate_scope(passage: Passage, verb: int) -> list[int]:
    """Return a verb and what follows from it, without its subject and the clauses that stand beside it."""
    tokens = passage.tokens
    scope = [verb]
    subjects = passage.dependents(verb, *SUBJECTS)
    start = subjects[0] if subjects and subjects[0] < verb else -1
    for child in passage.children[verb]:
        dep = tokens[child].dep
        outside = child <= start or dep in SUBJECTS or is_aside(passage, child)
        if not outside and not _stands_beside(passage, child, verb):
            scope += phrase_scope(passage, child)
    return scope


def linear_scope(passage: Passage, after: int) -> list[int]:
    """Return the words up to the next punctuation mark, which are the scope where there is no parse."""
    end = after + 1
    while end < len(passage) and passage[end].form not in ".,;:!?" and passage[end].lemma != "but":
        end += 1
    return list(range(after + 1, end))


def noun_after(passage: Passage, word: int) -> int:
    """Return the noun that a determiner belongs to, or the word itself where it stands alone."""
    tokens = passage.tokens
    noun = word
    while tokens[noun].head > noun and tokens[noun].dep not in (*SUBJECTS, "dobj", "pobj", "attr", "conj"):
        if tokens[tokens[noun].head].pos in VERBAL and tokens[noun].dep not in ("det", "amod", "nummod"):
            break
        noun = tokens[noun].head
    return noun


def partitive(passage: Passage, head: int) -> int:
    """Return the "ships" of "none of the ships"; else the word itself."""
    if head + 1 < len(passage) and passage[head + 1].lemma == "of":
        return next(iter(passage.dependents(head + 1, "pobj")), head)
    return head


def governing_verb(passage: Passage, noun: int) -> int | None:
    """Return the verb of which a noun phrase is an argument. "With no roof" says nothing of any verb."""
    tokens = passage.tokens
    while tokens[noun].dep in _WITHIN_CLAUSE and (head := tokens[noun].head) != ROOT:
        if tokens[head].pos in VERBAL or tokens[noun].dep in SUBJECTS:
            return head
        if tokens[head].lemma == "with" or (tokens[noun].dep == "prep" and tokens[head].pos in NOMINAL):
            return None
        noun = head
    return None


def clause_of(passage: Passage, word: int) -> int:
    """Return the main verb of the clause that a word is in, or else the root of its sentence."""
    tokens = passage.tokens
    while tokens[word].head != ROOT and (
        tokens[word].pos not in VERBAL or tokens[word].dep in ("aux", "auxpass", "xcomp", "amod", "acomp")
    ):
        word = tokens[word].head
    return word


def is_definite(passage: Passage, noun: int) -> bool:
    """Return whether a noun phrase is definite: a name, a pronoun, "the ship", "her ship"."""
    tokens = passage.tokens
    if tokens[noun].pos == "PROPN" or tokens[noun].tag == "PRP":
        return True
    has_article = not lexicon.words("grammar.definite").isdisjoint(passage.dependent_lemmas(noun, "det"))
    return has_article or bool(passage.dependents(noun, "poss"))


def is_aside(passage: Passage, word: int) -> bool:
    """Return whether a phrase is a remark on the side, which does not restrict the word that it hangs from."""
    dep = passage.tokens[word].dep
    if dep == "conj":
        return "but" in passage.dependent_lemmas(passage[word].head, "cc")
    if dep in _ASIDES:
        return passage[word - 1].form in ",(" or dep != "appos"
    return dep in ("relcl", "acl", "advcl") and passage[passage.first_word(word) - 1].form == ","


def _stands_beside(passage: Passage, child: int, verb: int) -> bool:
    tokens = passage.tokens
    token = tokens[child]
    if token.dep == "conj" and token.pos in VERBAL:
        if passage.dependents(child, *SUBJECTS, "aux", "auxpass", "expl"):
            return True
        return token.tag != tokens[verb].tag and "and" in passage.dependent_lemmas(verb, "cc")
    if token.dep == "advcl":
        return any(
            tokens[word].dep == "mark" or tokens[word].tag == "WRB" for word in passage.children[child]
        )
    if token.dep == "ccomp":
        return child < verb
    return token.dep == "prep" and token.lemma in ("because", "despite", "according", "accord", "due")
