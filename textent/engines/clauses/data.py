"""The rules and word lists that lie in a YAML file beside an engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.edits import Edit, Relation
from textent.engines.specialised import explained_edit
from textent.resources.package_data import yaml_beside

Schema = TypeVar("Schema")


class Words(frozenset[str]):
    """Lemmas, written with spaces between them."""


class Reason(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rule in words, and how often it holds."""

    says: str
    probability: float

    def edit(
        self, pair: AnnotatedPair, before: Sequence[int], after: Sequence[int], relation: Relation
    ) -> Edit:
        return explained_edit(pair, sorted(before), sorted(after), relation, self.says, self.probability)


def data_beside(module: str, schema: type[Schema]) -> Schema:
    """Read the YAML file that has the name of a module's file."""
    listed = yaml_beside(module, f"{Path(module).stem}.yaml")
    return msgspec.convert(listed, schema, strict=False, dec_hook=lambda _, words: Words(words.split()))
