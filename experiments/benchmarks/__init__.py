"""The time and memory of each interface, beside its peers."""
