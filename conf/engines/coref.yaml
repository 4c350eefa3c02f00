_target_: textent.engines.coref.engine.CorefEngine
rules: ${rules}
threshold: null
margin: 1.5
