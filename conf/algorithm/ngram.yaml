_target_: ngram
n: 2
