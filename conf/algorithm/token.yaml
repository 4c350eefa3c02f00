_target_: textent.algorithms.token.TokenEdit
