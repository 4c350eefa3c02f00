"""The names of roles, and the groups of the English parser's labels."""

SUBJECT, OBJECT, ATTRIBUTE, MODIFIER, CLAUSE, PARTICLE = ROLES = (
    "subject",
    "object",
    "attribute",
    "modifier",
    "clause",
    "particle",
)
"""Any other role is a preposition or a conjunction."""
NOMINAL = frozenset(("NOUN", "PROPN", "PRON", "NUM"))
VERBAL = frozenset(("VERB", "AUX"))
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
