_target_: textent.engines.entity.EntityEngine
rules: ${rules}
threshold: null
