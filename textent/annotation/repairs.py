"""Fix a few common errors of the English parser, which give trees that no sentence can have."""

from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import ROOT, Passage

_SUBJECTS = ("nsubj", "nsubjpass")
_SUSPECT = frozenset(("relcl", "acl", "ccomp", "advcl", "conj", "auxpass", "aux", "appos", "npadvmod"))
_AUXILIARY_VERBS = frozenset(("be", "have", "do", "get", "become"))

Changes = dict[int, tuple[int, str]]
"""The new head and dependency label of each word that changes."""


def repaired(passage: Passage) -> Passage:
    """Return the passage with its tree fixed, or the passage itself if nothing is wrong."""
    for word in [word for word, token in enumerate(passage.tokens) if token.dep in _SUSPECT]:
        if changes := _changes(passage, word):
            tokens = list(passage.tokens)
            for changed, (head, dep) in changes.items():
                tokens[changed] = tokens[changed]._replace(head=head, dep=dep)
            passage = Passage(tokens)
    return passage


def _changes(passage: Passage, word: int) -> Changes:
    token = passage.tokens[word]
    if token.head == ROOT:
        return {}
    match token.dep:
        case "relcl" | "acl":
            return _missing_main_verb(passage, word) or _second_subject(passage, word)
        case "aux" | "auxpass":
            return _false_auxiliary(passage, word) if token.tag == "VBD" else {}
        case "npadvmod":
            return _false_compound(passage, word)
        case "appos":
            return _nearest_conjunct(passage, word)
    return _missed_participle(passage, word) if token.tag == "VBD" else {}


def _second_subject(passage: Passage, verb: int) -> Changes:
    """In "the man who the judge questioned", "who" is the object."""
    subjects = passage.dependents(verb, "nsubj")
    if len(subjects) == 2 and passage[subjects[0]].tag in ("WP", "WDT"):
        return {subjects[0]: (verb, "dobj")}
    return {}


def _missing_main_verb(passage: Passage, verb: int) -> Changes:
    """What ends in a full stop is seldom a bare noun phrase, so one of its clauses is the main one."""
    noun = passage[verb].head
    if not _is_verbless_sentence(passage, noun) or verb < noun:
        return {}
    subjects = passage.dependents(verb, "nsubj")
    if passage[verb].dep == "acl":
        is_tensed = passage[verb].form.endswith("ed") and not passage.dependents(verb, "agent", "aux", "mark")
        return _promoted(verb, noun) if is_tensed and not subjects else {}
    for clause in passage.dependents(verb, "ccomp"):
        # The man who met [the judge resigned].
        inner = passage.dependents(clause, *_SUBJECTS)
        if inner and clause > verb and not passage.dependents(clause, "mark"):
            return _promoted(clause, noun) | {inner[0]: (verb, "dobj")}
    for participle in passage.dependents(subjects[-1], "acl") if subjects else ():
        # The man who [the judge questioned] resigned.
        openers = [word for word in passage.children[verb] if word < subjects[-1]]
        return (
            _promoted(verb, noun)
            | dict.fromkeys(openers, (participle, "dobj"))
            | {participle: (noun, "relcl"), subjects[-1]: (participle, "nsubj")}
        )
    return {}


def _is_verbless_sentence(passage: Passage, top: int) -> bool:
    is_root = passage[top].head == ROOT and passage[top].pos not in VERBAL
    return is_root and passage[passage.subtree(top)[-1]].form == "."


def _promoted(verb: int, subject: int) -> Changes:
    return {verb: (ROOT, "ROOT"), subject: (verb, "nsubj")}


def _false_auxiliary(passage: Passage, word: int) -> Changes:
    """A full verb before the main one heads a relative clause, or a reduced one."""
    token = passage[word]
    subjects = passage.dependents(token.head, *_SUBJECTS)
    if token.lemma in _AUXILIARY_VERBS or not subjects or not subjects[0] < word < token.head:
        return {}
    dep = "relcl" if passage.dependents(word, "nsubj") else "acl"
    return {word: (subjects[0], dep), subjects[0]: (token.head, "nsubj")}


def _missed_participle(passage: Passage, second: int) -> Changes:
    """In "the man arrested in Lyon confessed", nothing joins the two verbs: the first is a participle."""
    tokens = passage.tokens
    first = tokens[second].head
    if first > second or tokens[first].head != ROOT or not tokens[first].form.endswith("ed"):
        return {}
    between = tokens[first + 1 : second]
    if not between or between[0].pos != "ADP" or between[-1].pos not in ("NOUN", "PROPN"):
        return {}
    if any(token.pos in ("CCONJ", "SCONJ", "PUNCT", "VERB", "AUX") for token in between):
        return {}
    subjects = passage.dependents(first, "nsubj")
    if not subjects or passage.dependents(first, "aux", "dobj") or passage.dependents(second, *_SUBJECTS):
        return {}
    later = [word for word in passage.children[first] if word > second]
    moved = {word: (second, tokens[word].dep) for word in later}
    return moved | _promoted(second, subjects[0]) | {first: (subjects[0], "acl")}


def _false_compound(passage: Passage, noun: int) -> Changes:
    """In "the inn served beer", "served" is the main verb, since a compound would have a hyphen."""
    verb = passage[noun].head
    top = passage[verb].head
    if passage[verb].dep != "amod" or noun + 1 != verb:
        return {}
    if passage[verb].tag not in ("VBN", "VBD") or not _is_verbless_sentence(passage, top):
        return {}
    earlier = {word: (noun, passage[word].dep) for word in passage.children[top] if word < noun}
    return earlier | _promoted(verb, noun) | {top: (verb, "dobj")}


def _nearest_conjunct(passage: Passage, word: int) -> Changes:
    """In "the king and his cook, Ann Lee", it is the cook who is named."""
    token = passage[word]
    conjuncts = [other for other in passage.dependents(token.head, "conj") if other < word]
    if conjuncts and token.tag not in ("NNS", "NNPS") and token.pos in ("NOUN", "PROPN"):
        return {} if passage.dependents(word, "conj") else {word: (conjuncts[-1], "appos")}
    return {}
