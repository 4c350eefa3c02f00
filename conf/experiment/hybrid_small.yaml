# @package _global_
# The hybrid with a model that is over twice as quick, and less accurate.
defaults:
  - hybrid
  - _self_
engines:
  neural:
    model: cross-encoder/nli-deberta-v3-xsmall
