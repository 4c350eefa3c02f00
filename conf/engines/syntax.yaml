_target_: textent.engines.syntax.engine.SyntaxEngine
rules: ${rules}
threshold: null
