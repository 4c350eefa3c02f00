_target_: hybrid
