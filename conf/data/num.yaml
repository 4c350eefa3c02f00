defaults: [demo, _self_]
name: num
