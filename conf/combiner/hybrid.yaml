_target_: textent.combiners.hybrid.Hybrid
trust: [structure, direction, substitution, mismatch]  # the kinds of pair that the rules decide
adapt: true
