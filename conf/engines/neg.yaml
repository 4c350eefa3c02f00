_target_: textent.engines.neg.NegationEngine
rules: ${rules}
threshold: null
