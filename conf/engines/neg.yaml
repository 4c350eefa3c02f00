_target_: neg
rules: ${rules}
threshold: null
