# @package _global_
defaults:
- {override /data: demo}
- {override /annotator: light}
- {override /algorithm: lcs}
seed: 0
rules: none
data: {train: distinct.csv, ways: 2}
cost: {idf: true, stem: true}
