_target_: textent.algorithms.rouge.Rouge
skip: 4
