_target_: textent.engines.lex.LexicalEngine
rules: ${rules}
threshold: null
least_probability: 0.6
