# Each specialised engine of experiment=rules, on or off.
experiment: rules
algorithm: overlap
combiner: staged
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
