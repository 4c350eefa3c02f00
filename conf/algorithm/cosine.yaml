_target_: textent.algorithms.cosine.Cosine
