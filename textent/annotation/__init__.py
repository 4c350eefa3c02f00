"""Words, lemmas and trees: as objects for one pair, and as arrays for a corpus."""
