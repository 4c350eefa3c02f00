# @package _global_
# The system of `--language`: edit distance and a multilingual model, with no parser. Set language= too.
defaults:
  - hybrid
  - override /annotator: light
  - _self_
engine: general+neural
engines:
  neural:
    model: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7
