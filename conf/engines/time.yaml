_target_: textent.engines.time.TimeEngine
rules: ${rules}
threshold: null
