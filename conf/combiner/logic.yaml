_target_: textent.combiners.logic.Logic
