_target_: textent.algorithms.lcs.CommonSubsequence
