# @package _global_
# The rules decide where they are known to be precise, and a neural model decides the rest.
defaults:
  - override /combiner: hybrid
  - override /claims: split
engine: time+num+entity+coref+lex+quant+neg+passive+modal+syntax+general+neural
