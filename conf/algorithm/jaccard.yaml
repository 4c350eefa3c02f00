_target_: jaccard
