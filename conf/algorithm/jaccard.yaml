_target_: textent.algorithms.jaccard.Jaccard
