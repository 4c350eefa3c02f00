# @package _global_
# The system of `--model hybrid`: proofs, edit distance and a base-size neural model, in one decision.
defaults:
  - override /combiner: hybrid
  - override /claims: split
engine: time+num+entity+coref+lex+quant+neg+passive+modal+syntax+general+neural
cost:
  locality: 0.6
engines:
  general:
    threshold: 0.3
