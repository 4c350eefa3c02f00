"""The rules of the syntax engine."""

import msgspec

from textent.engines.clauses.data import Reason, Words, data_beside


class _Rules(msgspec.Struct, forbid_unknown_fields=True):
    constructions: dict[str, Reason]
    dropped: Reason
    privative: Reason
    privative_perhaps: Reason
    swapped: Reason
    other_holder: Reason
    other_role: Reason
    other_role_perhaps: Reason
    other_function_word: Reason
    unrealised: Reason
    privatives: Words
    function_words: dict[str, Words]
    reflexives: Words
    withholding: Words


RULES = data_beside(__file__, _Rules)
