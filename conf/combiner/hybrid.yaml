_target_: hybrid
doubt: 0.25  # the engine large reads the pairs whose verdict is at least this likely to be wrong
