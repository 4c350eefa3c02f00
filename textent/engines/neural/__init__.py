"""The neural engine: an NLI cross-encoder, which `textent.neural` runs."""
