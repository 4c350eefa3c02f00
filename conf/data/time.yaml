defaults: [demo, _self_]
name: time
