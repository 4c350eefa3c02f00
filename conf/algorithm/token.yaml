_target_: token
