_target_: entity
rules: ${rules}
threshold: null
