_target_: textent.engines.num.NumEngine
rules: ${rules}
threshold: null
slack: 0.1
