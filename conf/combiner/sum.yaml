_target_: textent.combiners.sum.Sum
literal: false
threshold: null
