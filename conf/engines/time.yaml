_target_: time
rules: ${rules}
threshold: null
