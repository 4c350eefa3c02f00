defaults: [demo, _self_]
name: monothematic
