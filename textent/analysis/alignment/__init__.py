"""The one alignment of a hypothesis with a text, which respects roles, and the differences that it leaves."""
