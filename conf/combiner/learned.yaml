_target_: learned
rules: ${rules}
pair_signals: true
by_task: true
penalty: null
staged: false
