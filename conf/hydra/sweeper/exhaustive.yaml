# `genetic` sets the search whose shortfall is reported.
defaults: [pygad]
exhaustive: true
