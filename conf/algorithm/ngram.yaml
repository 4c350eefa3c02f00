_target_: textent.algorithms.ngram.Ngram
n: 2
