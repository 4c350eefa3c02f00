_target_: textent.algorithms.overlap.Overlap
