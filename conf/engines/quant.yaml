_target_: textent.engines.quant.QuantifierEngine
rules: ${rules}
threshold: null
