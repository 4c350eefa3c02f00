# @package _global_
# The hybrid with a model that is about three times as quick, and less accurate.
defaults:
  - hybrid
  - _self_
engines:
  neural:
    model: cross-encoder/nli-deberta-v3-xsmall
