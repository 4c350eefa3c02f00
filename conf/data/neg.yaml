defaults: [demo, _self_]
name: neg
