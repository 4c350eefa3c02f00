_target_: textent.engines.passive.engine.PassiveEngine
rules: ${rules}
threshold: null
