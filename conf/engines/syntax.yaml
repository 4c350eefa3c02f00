_target_: syntax
rules: ${rules}
threshold: null
