# Eighteen switches over a whole system. The first values are the engines and costs of experiment=rules.
experiment: rules
algorithm: overlap
# With order=given, general comes first, and so reads the text before any engine has rewritten it.
engine: general+time+num+entity+coref+lex+quant+neg+passive+modal+syntax
engines.time.enabled: choice(true, false)
engines.num.enabled: choice(true, false)
engines.entity.enabled: choice(true, false)
engines.coref.enabled: choice(true, false)
engines.lex.enabled: choice(true, false)
engines.quant.enabled: choice(true, false)
engines.neg.enabled: choice(true, false)
engines.passive.enabled: choice(true, false)
engines.modal.enabled: choice(true, false)
engines.syntax.enabled: choice(true, false)
rules: choice(builtin+wordnet, builtin)
order: choice(span, given)
combiner: choice(staged, vote)
# The five cost switches with the largest effects on RTE's development sets.
cost.stop_words: choice(true, false)
cost.idf: choice(true, false)
cost.structure: choice(false, true)
cost.negation: choice(false, true)
cost.modality: choice(false, true)
