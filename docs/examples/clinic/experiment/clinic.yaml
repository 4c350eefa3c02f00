# @package _global_
defaults:
  - override /combiner: logic
engine: lex+quant+neg+syntax+general
rules: builtin+wordnet+rules.yaml
