_target_: jaro_winkler
