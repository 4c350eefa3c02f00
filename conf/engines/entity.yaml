# @package engines.entity
_target_: textent.engines.entity.EntityEngine
rules: ${rules}
threshold: null
