_target_: textent.combiners.logic.Logic
spare_words: 6
