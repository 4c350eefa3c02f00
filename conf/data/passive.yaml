defaults: [demo, _self_]
name: passive
