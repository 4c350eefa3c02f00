# Rare words weigh most and stop words nothing. The text may say more than the hypothesis at little cost.
defaults: [unit]
deletion: 0.02
ignore_case: true
lemma: true
stem: true
stop_words: true
idf: true
