_target_: textent.combiners.vote.Vote
literal: false
precedence: positive
