"""The least cost of editing the text's words into the hypothesis's, as Levenshtein does with letters."""

from dataclasses import dataclass

import numpy as np

from textent.algorithms.tree import Tree
from textent.annotation.passage import ROOT
from textent.runtime.arrays import Integers


@dataclass(kw_only=True)
class TokenEdit(Tree):
    """A sequence is a forest in which every word is a tree of its own."""

    name = "token"
    needs_parse = False

    def heads(self, heads: Integers) -> Integers:
        return np.full_like(heads, ROOT)
