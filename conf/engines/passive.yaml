_target_: passive
rules: ${rules}
threshold: null
