"""The two ways to write one side of a pattern: as a clause, or as a tree."""

import re
from dataclasses import dataclass, field

from textent.annotation.dependencies import MODIFIER, OBJECT, PARTICLE, ROLES, SUBJECT
from textent.annotation.inflection import could_be_participle, possible_lemmas
from textent.errors import DataError

VARIABLE = re.compile(r"\b[V-Z]\d?\b(?!-)")
DESCRIBES = "describes"
"""The role that links a noun or adjective to what it describes, by a copula, an apposition or a title."""
PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below beside between beyond
    by down during for from in inside into near of off on onto out outside over since through to toward
    towards under until up upon with within without""".split()  # noqa: SIM905
)
LABELS = frozenset(
    """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass
    dative det dobj expl mark neg nmod npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss preconj predet
    prep prt quantmod relcl xcomp cop iobj obj obl""".split()  # noqa: SIM905
)
"""The parser's own dependency labels."""
MOST_WORDS = 40
_BE = frozenset(("be", "is", "are", "was", "were"))
_ARTICLES = frozenset(("a", "an", "the"))
_PIECE = re.compile(r"[(),:]|[^\s(),:]+")


@dataclass
class Node:
    """A variable, or a word with its alternatives, and the dependents that it must have."""

    variable: str = ""
    lemmas: frozenset[str] = frozenset()
    branches: list[tuple[str, "Node"]] = field(default_factory=list)

    def nodes(self) -> list["Node"]:
        return [self, *(node for _, branch in self.branches for node in branch.nodes())]


def read_side(side: str) -> Node:
    pieces = _PIECE.findall(side)
    if len(pieces) > MOST_WORDS * 4 or len(side.split()) > MOST_WORDS:
        raise DataError(f"A side of a pattern can have at most {MOST_WORDS} words")
    if "(" not in pieces:
        return _clause(side, pieces)
    pieces.reverse()
    tree = _tree(side, pieces)
    if pieces:
        raise _not_a_tree(side, "the end", pieces[-1])
    return tree


def _word(word: str) -> Node:
    if VARIABLE.fullmatch(word):
        return Node(variable=word)
    return Node(lemmas=frozenset().union(*map(possible_lemmas, word.lower().split("|"))))


def _tree(side: str, pieces: list[str]) -> Node:
    def take(*marks: str) -> str:
        piece = pieces.pop() if pieces else ""
        if not piece or (piece not in marks if marks else piece in "(),:"):
            raise _not_a_tree(side, " or ".join(map(repr, marks)) or "a word", piece)
        return piece

    node = _word(take())
    mark = take("(") if pieces[-1:] == ["("] else ")"
    while mark != ")":
        role = take()
        if role not in {*ROLES, DESCRIBES, *PREPOSITIONS, *LABELS}:
            raise DataError(
                f"{side!r} has the unknown role {role!r}. Use {', '.join(ROLES)}, {DESCRIBES}, a "
                f"preposition, or a dependency label: {', '.join(sorted(LABELS))}"
            )
        take(":")
        node.branches.append((role, _tree(side, pieces)))
        mark = take(",", ")")
    return node


def _not_a_tree(side: str, expected: str, found: str) -> DataError:
    return DataError(
        f"{side!r} has {repr(found) if found else 'nothing'} where {expected} should be. "
        "A tree is written like acquire(subject: X, object: Y)"
    )


def _clause(side: str, words: list[str]) -> Node:
    copular = len(words) > 2 and words[1] in _BE
    if len(words) < 2 or not VARIABLE.fullmatch(words[0]) or {",", ":", ")"} & set(words):
        raise DataError(
            f"{side!r} is not a pattern. Begin a clause with a variable (V to Z) and a verb, as in "
            "'X acquires Y', or write a tree, as in 'acquire(subject: X, object: Y)'"
        )
    subject, rest = _word(words[0]), words[1 + copular :]
    passive = copular and (
        could_be_participle(rest[0].split("|")[0]) or (bool(VARIABLE.fullmatch(rest[0])) and "by" in rest)
    )
    if copular and rest[0] in PREPOSITIONS:
        head = Node(lemmas=frozenset(("be",)), branches=[(SUBJECT, subject)])
    elif copular and not passive:
        head = _phrase(side, rest)
        head.branches.insert(0, (DESCRIBES, subject))
    else:
        head = _word(rest.pop(0))
        head.branches.append((OBJECT if passive else SUBJECT, subject))
    while rest:
        role = rest.pop(0) if rest[0].split("|")[0] in PREPOSITIONS else OBJECT
        if role != OBJECT and (not rest or rest[0] in PREPOSITIONS):
            head.branches.append((PARTICLE, _word(role)))
        else:
            head.branches.append((SUBJECT if passive and role == "by" else role, _phrase(side, rest)))
    return head


def _phrase(side: str, rest: list[str]) -> Node:
    """Remove a noun and the modifiers before it from the start of `rest`, and return them as a node."""
    nodes: list[Node] = []
    while rest and rest[0].split("|")[0] not in PREPOSITIONS and not (nodes and nodes[-1].variable):
        if (word := rest.pop(0)) not in _ARTICLES:
            nodes.append(_word(word))
    if not nodes:
        raise DataError(f"{side!r} has an article with no noun after it")
    nodes[-1].branches += [(MODIFIER, node) for node in nodes[:-1]]
    return nodes[-1]
