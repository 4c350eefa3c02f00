_target_: textent.engines.quant.engine.QuantifierEngine
rules: ${rules}
threshold: null
