defaults: [demo, _self_]
name: syntax
