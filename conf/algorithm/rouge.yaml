_target_: rouge
skip: 4
