defaults: [demo, _self_]
name: entity
