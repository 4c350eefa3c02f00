_target_: sum
literal: false
threshold: null
