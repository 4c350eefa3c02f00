_target_: lcs
