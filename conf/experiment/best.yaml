# @package _global_
# The system of `--model best`: the hybrid, and a large model for the pairs that it leaves in doubt.
defaults:
  - hybrid
  - _self_
engine: time+num+entity+coref+lex+quant+neg+passive+modal+syntax+general+neural+large
