_target_: coref
rules: ${rules}
threshold: null
margin: 1.5
