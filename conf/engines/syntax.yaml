_target_: textent.engines.syntax.SyntaxEngine
rules: ${rules}
threshold: null
