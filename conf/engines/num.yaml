_target_: num
rules: ${rules}
threshold: null
slack: 0.1
