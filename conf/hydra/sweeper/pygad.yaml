_target_: hydra_plugins.textent_sweeper.SearchSweeper
exhaustive: false
algorithms: null  # every one that the annotator can serve
space: null  # a name in conf/space or a file; else the command line's sweeps; else `default`
fitness: cross_validation
selection: stack
refit: false  # a winner with combiner=staged gets combiner=learned
threads: null  # one for each core
genetic:
  population: 18
  generations: 20
  elite: 2
  parent_selection: tournament
  crossover: uniform
  mutation: 0.1
  patience: 6
  start_from_first: false
  time_budget: null
