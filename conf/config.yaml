defaults:
  - data: demo
  - annotator: spacy
  - algorithm: overlap
  - cost: idf
  - every_engine  # each file in engines/, here and in --config-dir
  - combiner: sum
  - claims: null  # split, or whole
  - tracking: mlflow
  - _self_
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

engine: general
order: span
rules: builtin+wordnet
language: en
objective: accuracy
seed: 0
breakdown: [task]

hydra:
  run:
    dir: outputs/runs/${now:%Y-%m-%d_%H-%M-%S_%f}
  sweep:
    dir: outputs/sweeps/${now:%Y-%m-%d_%H-%M-%S_%f}
  output_subdir: null  # a run saves .hydra itself, together with its results
  job:
    name: textent
    chdir: false
  callbacks:
    sweep:
      _target_: textent.app.multirun.SweepCallback
  help:
    app_name: textent run
    header: |
      textent run [-m] [OVERRIDE ...] trains and evaluates a composed entailment system.
