_target_: textent.engines.coref.CorefEngine
rules: ${rules}
threshold: null
margin: 1.5
