_target_: textent.algorithms.tree.Tree
