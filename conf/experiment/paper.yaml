# @package _global_
# The protocol of EDITS-GA: the one genome with the best score on the pairs that it was trained on.
defaults:
  - override /hydra/sweeper: pygad
hydra:
  sweeper:
    fitness: training
    selection: best
