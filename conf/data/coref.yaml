defaults: [demo, _self_]
name: coref
