# @package _global_
# The best trained system, given thousands of pairs: the hybrid's engines, weighed by the learned combiner.
defaults:
  - hybrid
  - override /combiner: learned
  - _self_
