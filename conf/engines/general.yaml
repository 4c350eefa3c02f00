# @package engines.general
_target_: textent.engines.general.GeneralEngine
algorithm: ${algorithm}
cost: ${cost}
rules: ${rules}
threshold: null
by_task: false
by_length: false
members: []
stack_penalty: null
