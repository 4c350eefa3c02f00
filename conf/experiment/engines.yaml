# @package _global_
# With -m, a search for the engines that your data needs. Each genome takes seconds, so the search is small.
defaults:
  - rules
  - override /hydra/sweeper: pygad
hydra:
  sweeper:
    space: engines
    selection: simplest
    genetic: {population: 6, generations: 4, elite: 1, start_from_first: true}
