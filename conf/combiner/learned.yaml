_target_: textent.combiners.learned.Learned
rules: ${rules}
pair_signals: true
by_task: true
penalty: null
