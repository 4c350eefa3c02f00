# @package _global_
# With -m, a search for the engines that your data needs.
defaults:
  - rules
  - override /hydra/sweeper: pygad
hydra:
  sweeper:
    space: engines
    selection: simplest
    refit: true
    genetic: {population: 6, generations: 4, elite: 1, start_from_first: true}
