_target_: textent.algorithms.jaro_winkler.JaroWinkler
