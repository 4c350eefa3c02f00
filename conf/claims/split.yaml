# Each claim of the hypothesis is judged against its own evidence. See docs/documents.md.
_target_: claims
whole_words: 250
search_below: 0.2
doubt: 0.6
weights: {}
evidence:
  excerpt_words: 100
  most_words: 300
  candidates: 10
  most_sentences: 5
  most_windows: 8
  weights: {}
