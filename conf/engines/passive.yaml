_target_: textent.engines.passive.PassiveEngine
rules: ${rules}
threshold: null
