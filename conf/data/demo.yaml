# The bundled pairs, and the keys that every other set inherits. docs/data.md explains them.
name: demo
train: null  # a path, or a list of paths
test: null
ways: null  # 2 or 3
columns: {text: null, hypothesis: null, label: null, id: null}
header: null
labels: null  # [entailment, not_entailment] for labels 0 and 1
format: null
quoting: null
encoding: null
sheet: null
