defaults: [demo, _self_]
name: sick
