# @package _global_
# The best trained system without a neural model: every rule engine, weighed by the learned combiner.
defaults:
  - override /combiner: learned
  - override /claims: split
engine: time+num+entity+coref+lex+quant+neg+passive+modal+syntax+general
