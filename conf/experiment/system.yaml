# @package _global_
# With -m, a search of 2^18 whole systems: engines, rule sources, order, combiner and costs.
defaults:
  - rules
  - override /hydra/sweeper: pygad
hydra:
  sweeper:
    space: system
    selection: cautious
    refit: true
    genetic: {start_from_first: true}
