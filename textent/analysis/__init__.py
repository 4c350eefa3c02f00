"""What a passage says, worked out once for every engine, signal and combiner, and how two passages differ."""
