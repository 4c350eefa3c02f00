"""Search the space of configurations."""
