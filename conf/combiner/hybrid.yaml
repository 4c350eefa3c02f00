_target_: textent.combiners.hybrid.Hybrid
