# @package _global_
defaults:
- {override /data: demo}
- {override /combiner: logic}
- {override /algorithm: overlap}
seed: 0
engine: lex+general
data: {train: distinct.csv}
combiner: {spare_words: 4}
cost: {idf: true}
