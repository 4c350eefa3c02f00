_target_: textent.combiners.logic.Logic
loose: true
spare_words: 6
