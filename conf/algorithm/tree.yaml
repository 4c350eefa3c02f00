_target_: tree
