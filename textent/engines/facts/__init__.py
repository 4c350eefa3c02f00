"""What `num`, `time` and `entity` read from a passage: quantities, times and names, and the slots they fill."""
