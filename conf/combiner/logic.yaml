_target_: logic
