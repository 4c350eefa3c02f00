_target_: textent.engines.neg.engine.NegationEngine
rules: ${rules}
threshold: null
