"""What `num`, `time` and `entity` read from a passage: quantities, times, names, and their slots."""
