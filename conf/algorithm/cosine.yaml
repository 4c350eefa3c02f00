_target_: cosine
