data:
  name: modal
  train: null
  test: null
  ways: null
  columns:
    text: null
    hypothesis: null
    label: null
    id: null
  header: null
  labels: null
  format: null
  quoting: null
  encoding: null
  sheet: null
annotator:
  _target_: textent.annotation.spacy_parser.SpacyAnnotator
  language: ${language}
  model: null
algorithm:
  _target_: textent.algorithms.overlap.Overlap
cost:
  insertion: 1.0
  deletion: 0.02
  substitution: 1.0
  ignore_case: true
  lemma: true
  stem: true
  spelling: false
  synonyms: true
  hypernyms: true
  derivations: true
  stop_words: true
  idf: true
  names: false
  numbers: false
  nouns: false
  verbs: false
  modifiers: false
  contradictions: false
  negation: false
  modality: false
  locality: false
  structure: false
  order: false
  length: false
engines:
  coref:
    _target_: textent.engines.coref.engine.CorefEngine
    rules: ${rules}
    threshold: null
    margin: 1.5
    enabled: true
  entity:
    _target_: textent.engines.entity.EntityEngine
    rules: ${rules}
    threshold: null
    enabled: true
  general:
    _target_: textent.engines.general.GeneralEngine
    algorithm: ${algorithm}
    cost: ${cost}
    rules: ${rules}
    threshold: null
    by_task: false
    by_length: false
    members: []
    stack_penalty: null
    enabled: true
  lex:
    _target_: textent.engines.lex.engine.LexicalEngine
    rules: ${rules}
    threshold: null
    least_probability: 0.6
    enabled: true
  modal:
    _target_: textent.engines.modal.engine.ModalEngine
    rules: ${rules}
    threshold: null
    reports: doubt
    enabled: true
  neg:
    _target_: textent.engines.neg.engine.NegationEngine
    rules: ${rules}
    threshold: null
    enabled: true
  neural:
    _target_: textent.engines.neural.engine.NeuralEngine
    model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
    revision: null
    labels: null
    precision: fast
    device: auto
    max_tokens: null
    excerpts: 3
    threshold: null
    enabled: true
  num:
    _target_: textent.engines.num.NumEngine
    rules: ${rules}
    threshold: null
    slack: 0.2
    enabled: true
  passive:
    _target_: textent.engines.passive.engine.PassiveEngine
    rules: ${rules}
    threshold: null
    enabled: true
  quant:
    _target_: textent.engines.quant.engine.QuantifierEngine
    rules: ${rules}
    threshold: null
    enabled: true
  syntax:
    _target_: textent.engines.syntax.engine.SyntaxEngine
    rules: ${rules}
    threshold: null
    enabled: true
  time:
    _target_: textent.engines.time.TimeEngine
    rules: ${rules}
    threshold: null
    enabled: true
combiner:
  _target_: textent.combiners.logic.Logic
  loose: false
  spare_words: 6
tracking:
  enabled: false
  experiment: textent
  store: outputs
engine: time+num+entity+coref+lex+quant+neg+passive+modal+syntax+general
order: span
rules: builtin+wordnet
language: en
objective: accuracy
seed: 0
breakdown:
- task
