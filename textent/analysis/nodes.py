"""The nodes of a passage: each word that says something, with a name, an amount or a time as one node.

Grammar, negations, quantifiers and prepositions are no nodes. Every other word is one, so that nothing
which the analysis does not understand can slip through a proof.
"""

from collections.abc import Iterable
from functools import cached_property

from textent import lexicon
from textent.analysis.amounts import Amount, amounts_in
from textent.analysis.cues import cues
from textent.analysis.names import Name, names_in
from textent.analysis.negations import NEGATIVE_VERBS, Negation, negations
from textent.analysis.phrases import complex_prepositions, lower_words
from textent.analysis.quantifiers import Quantifier, quantifiers
from textent.analysis.roles import graph_of
from textent.analysis.scope import is_definite, partitive
from textent.analysis.times import Time, times_in
from textent.annotation.dependencies import SUBJECTS, VERBAL
from textent.annotation.passage import ROOT, Passage, Token

Mention = Name | Amount | Time
_SYMBOLS = frozenset("$€£¥%<>+=")
_AUXILIARIES = frozenset(("be", "do", "have", "get", "to", "'s", "’s", "'ve", "'re", "'m"))
_UNPARSED_AUXILIARIES = frozenset(("do", "does", "did"))
_MARKER_DEPS = frozenset(("prep", "agent", "dative", "pcomp", "conj"))
_GRAMMAR_DEPS = frozenset(("expl", "case", "preconj", "mark"))


class Nodes:
    def __init__(self, passage: Passage, english: bool) -> None:
        self.passage, self.tokens, self.english = passage, passage.tokens, english
        self.parsed = english and bool(passage.tokens[0].pos)
        """Whether there is an English tree to read roles from."""
        self.graph = graph_of(passage)
        self.negations: list[Negation] = negations(passage) if english else []
        self.mentions: dict[int, Mention] = {}
        self.markers: set[int] = set()
        """The prepositions and conjunctions that name a role."""
        self.copulas: set[int] = set()
        self._complex: dict[int, range] = {}
        self.parts: dict[int, int] = {}
        """The "group" of "a group of miners" and the "two" of "two of them", each with its noun."""
        self.node_at = list(range(len(passage)))
        """For each word, the node that stands for it, or ROOT. A copula leaves its place to what follows it."""
        self.quantifiers: dict[int, Quantifier] = {}
        """By the node of the quantified noun."""
        self._tops: dict[int, int] = {}
        self._read()
        self.nodes = [word for word, node in enumerate(self.node_at) if node == word]

    @property
    def has_content(self) -> bool:
        """Whether the passage has more than pronouns and "be"."""
        return any(self.tokens[node].tag != "PRP" and self.tokens[node].lemma != "be" for node in self.nodes)

    def words(self, node: int) -> tuple[int, ...]:
        return tuple(self.mentions[node].span) if node in self.mentions else (node,)

    def is_node(self, word: int) -> bool:
        return self.node_at[word] == word

    def nodes_in(self, words: Iterable[int]) -> list[int]:
        return [word for word in words if self.node_at[word] == word]

    def places(self, lemma: str) -> list[int]:
        return self.passage.positions_by_lemma.get(lemma, [])

    def quantifying_words(self, node: int) -> tuple[int, ...]:
        return self.quantifiers[node].words if node in self.quantifiers else ()

    def stand_in(self, word: int) -> int:
        """Return the node that has a word's role in its clause: "miners" for the "group" of "a group of miners"."""
        node = self.node_at[word]
        return self.parts.get(node, node)

    @cached_property
    def parents(self) -> dict[int, int]:
        """The nearest node above each one, or ROOT."""
        return {node: self.parts[node] if node in self.parts else self._parent(node) for node in self.nodes}

    @cached_property
    def children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {node: [] for node in (*self.nodes, ROOT)}
        for node, parent in self.parents.items():
            children[parent].append(node)
        return children

    def top(self, node: int) -> int:
        """Return the highest word that a node stands for, which bears its label in the tree."""
        if (top := self._tops.get(node)) is None:
            tokens, top = self.tokens, node
            word = tokens[node].head
            while word != ROOT and (self.node_at[word] == ROOT or self.stand_in(word) == node):
                top = top if self.node_at[word] == ROOT else word
                word = tokens[word].head
            self._tops[node] = top
        return top

    def top_token(self, node: int) -> Token:
        return self.tokens[self.top(node)]

    def marker(self, word: int) -> tuple[int, ...]:
        """Return the prepositions before a word, or the conjunction that opens its clause."""
        if not self.markers:
            return ()
        tokens, first = self.tokens, self.graph.first_conjunct(word)
        found = [mark for mark in self.graph.marks(word) if mark in self.markers]
        while (first := tokens[first].head) in self.markers:
            found += self._complex.get(first, (first,))
            if tokens[first].dep == "conj":
                break
        return tuple(sorted(set(found)))

    def force(self, node: int) -> str:
        """Return a quantifier's force, or else `the` for a definite plural, `one` for a definite singular, and `a`."""
        if node in self.quantifiers:
            return self.quantifiers[node].force
        if node in self.parts.values() or not is_definite(self.passage, node):
            return "a"
        return "the" if self.tokens[node].tag in ("NNS", "NNPS") else "one"

    def is_generic(self, noun: int) -> bool:
        """Return whether a bare plural stands for its whole kind, as in "members pay less" or "members must pay"."""
        token, passage = self.tokens[noun], self.passage
        is_bare = noun not in self.quantifiers and not passage.dependents(noun, "det", "nummod", "poss")
        if not (is_bare and token.tag == "NNS" and token.dep == "nsubj") or noun in self.parts.values():
            return False
        is_rule = not lexicon.words("grammar.deontic").isdisjoint(passage.dependent_lemmas(token.head, "aux"))
        return is_rule or self.tokens[token.head].tag == "VBP"

    def own_marker(self, node: int) -> tuple[int, ...]:
        """Return the marker of a node's whole phrase: the "by" of "by a group of miners"."""
        part = next((part for part, noun in self.parts.items() if noun == node), node)
        head = self.quantifiers[node].head if node in self.quantifiers else part
        return self.marker(head) or self.marker(self.top(node))

    @cached_property
    def sentences(self) -> list[range]:
        """The words of each sentence. A break without punctuation is the parser's guess, and is ignored."""
        tokens = self.tokens
        starts = [
            word
            for word in range(1, len(tokens))
            if tokens[word].sentence != tokens[word - 1].sentence and not tokens[word - 1].form[-1].isalnum()
        ]
        return [range(start, end) for start, end in zip([0, *starts], [*starts, len(tokens)], strict=True)]

    def _parent(self, node: int) -> int:
        for above in self.passage.ancestors(node):
            is_own_modifier = self.node_at[above] in self.parts and node < above
            other = self.node_at[above] if is_own_modifier else self.stand_in(above)
            if other not in (ROOT, node):
                return other
        return ROOT

    def _read(self) -> None:
        node_at = self.node_at
        for word, form in enumerate(lower_words(self.passage)):
            if self._is_grammar(word, form):
                node_at[word] = ROOT
        if not self.english:
            return
        silent = [cue.words for cue in cues(self.passage) if cue.kind == "filler"]
        silent += [n.words[:-1] if n.kind == "nobody" else n.words for n in self.negations]
        denying = [negation.words for negation in self.negations]
        found = [each for each in quantifiers(self.passage) if each.force not in ("at_most", "exactly")]
        found = [each for each in found if each.force != "no" or each.words in denying]
        silent += [tuple(word for word in each.words if word != each.noun) for each in found]
        operators = {word for words in silent for word in words}
        for word in operators:
            node_at[word] = ROOT
        if self.parsed:
            self._read_complex_prepositions()
            self._read_mentions(operators)
            for quantifier in found:
                if node_at[quantifier.head] == ROOT:
                    node_at[quantifier.head] = node_at[quantifier.noun]
            self._read_partitives()
            self._read_counted_parts()
            self._read_light_verbs()
            self.quantifiers = {self.stand_in(each.noun): each for each in found}

    def _is_grammar(self, word: int, form: str) -> bool:
        if not form.isalnum() and form not in _SYMBOLS and not any(map(str.isalnum, form)):
            return True
        token = self.tokens[word]
        if not self.parsed:
            return self.english and (form in lexicon.words("grammar.idle") or form in _UNPARSED_AUXILIARIES)
        dep, graph = token.dep, self.graph
        if self._is_marker(word):
            self.markers.add(word)
            return True
        if form in lexicon.words("grammar.idle"):
            return token.pos not in ("NOUN", "PROPN", "VERB") and dep not in ("acomp", "attr")
        if dep in ("aux", "auxpass"):
            return token.lemma in _AUXILIARIES or token.tag == "MD"
        if dep == "det":
            opens_list = form == "both" and bool(graph.conjuncts(token.head))
            return opens_list or token.lemma in lexicon.words("grammar.definite")
        return dep in _GRAMMAR_DEPS or graph.antecedent(word) != word or (form == "as" and dep == "cc")

    def _is_marker(self, word: int) -> bool:
        token = self.tokens[word]
        if token.head == ROOT:
            return False
        above = self.tokens[token.head].dep
        if token.dep == "mark" or token.tag == "WRB":
            return (above == "advcl" and token.lemma != "that") or (above, token.tag) == ("relcl", "WRB")
        if token.dep == "prep" or (token.dep in _MARKER_DEPS and token.pos == "ADP"):
            return above == "relcl" or self.graph.child(word, "pobj", "pcomp", "prep") is not None
        return False

    def _read_complex_prepositions(self) -> None:
        words, phrases = lower_words(self.passage), complex_prepositions()
        for start in phrases.openings(words):
            span = range(start, phrases.after(words, start)[1])
            if span and span[-1] in self.markers:
                self._complex[span[-1]] = span
                self.markers.update(span)
                self.node_at[start : span.stop] = [ROOT] * len(span)

    def _read_mentions(self, operators: set[int]) -> None:
        passage = self.passage
        taken: set[int] = set()
        found: list[Mention] = [*times_in(passage), *amounts_in(passage), *names_in(passage)]
        for mention in found:
            span = mention.span
            if taken.isdisjoint(span) and not operators.issuperset(span):
                taken.update(span)
                inner = [word for word in span if word not in self.markers] or span
                node = passage.head_of(inner[::-1])
                self.mentions[node] = mention
                self.node_at[span.start : span.stop] = [node] * len(span)
        self.markers -= taken

    def _read_partitives(self) -> None:
        for of in reversed(self.places("of")):
            head = self.node_at[of - 1] if of and self.tokens[of].head != ROOT else ROOT
            if head == ROOT or self.node_at[self.tokens[of].head] != head:
                continue
            noun = self.stand_in(partitive(self.passage, of - 1))
            is_part = isinstance(self.mentions.get(head), Amount) or self.tokens[head].lemma == "one"
            is_group = self.tokens[head].lemma in lexicon.words("grammar.collective") and noun > of
            if noun > of and (is_part or (is_group and not isinstance(self.mentions.get(noun), Amount))):
                self.parts[head] = noun

    def _read_counted_parts(self) -> None:
        """Read the "three" of "three of 40 ships" as a part by the order of the words, as the parser often does not."""
        forms = lower_words(self.passage)
        for of in self.places("of"):
            start, stop = of - (forms[of - 1] == "out"), of + 1 + (forms[of + 1 : of + 2] == ("every",))
            if (
                start <= 0
                or stop == len(forms)
                or not self.mentions.keys().isdisjoint(self.node_at[start:stop])
            ):
                continue
            part, whole = self.node_at[start - 1], self.mentions.get(self.node_at[stop])
            if (
                isinstance(self.mentions.get(part), Amount)
                and isinstance(whole, Amount)
                and part not in self.parts
            ):
                noun = self.stand_in(stop if whole.noun == ROOT else whole.noun)
                if noun >= stop and self.tokens[noun].dep != "pobj":
                    self.parts[part] = noun
                    self.node_at[start:stop] = [ROOT] * (stop - start)

    def _read_light_verbs(self) -> None:
        """Let the verb after "fail to" stand for it, and what "be" says of its subject stand for "be"."""
        graph, node_at = self.graph, self.node_at
        for negation in reversed(self.negations):
            if negation.kind in NEGATIVE_VERBS:
                verb = negation.words[0]
                node_at[verb] = node_at[graph.child(verb, "xcomp") or negation.predicate]
        for verb in reversed([word for word, token in enumerate(self.tokens) if token.pos in VERBAL]):
            if node_at[verb] != verb or not self._is_copula(verb):
                continue
            self.copulas.add(verb)
            if self.tokens[verb].lemma == "take":
                node_at[verb + 1] = ROOT
            places = [word for word in graph.children[verb] if word in self.markers]
            for reached in places:
                places += graph.children[reached] if reached in self.markers else ()
            said = [*self.passage.dependents(verb, "attr", "acomp"), *places]
            said += self.passage.dependents(verb, "advmod", "xcomp", "ccomp", *SUBJECTS)[::-1]
            core = next((self.stand_in(word) for word in said if self.node_at[word] != ROOT), verb)
            node_at[verb] = core
            self.copulas -= {core}
        for word, node in enumerate(node_at):
            if node != ROOT:
                node_at[word] = node_at[node]

    def _is_copula(self, verb: int) -> bool:
        token, graph = self.tokens[verb], self.graph
        if token.lemma == "be":
            return True
        takes_place = token.lemma == "take" and lower_words(self.passage)[verb + 1 : verb + 2] == ("place",)
        locates = token.lemma in lexicon.words("verbs.locating") and not graph.child(
            verb, "dobj", "agent", "xcomp"
        )
        if not (takes_place or locates):
            return False
        prepositions = set(self.passage.dependent_lemmas(verb, "prep"))
        is_placed = not prepositions.isdisjoint(lexicon.words("grammar.prepositions.setting"))
        return is_placed and (token.lemma != "base" or "on" not in prepositions)
