_target_: lex
rules: ${rules}
threshold: null
least_probability: 0.6
