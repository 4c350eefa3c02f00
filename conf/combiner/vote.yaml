_target_: vote
literal: false
precedence: positive
