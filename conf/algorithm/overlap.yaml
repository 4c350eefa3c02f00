_target_: overlap
