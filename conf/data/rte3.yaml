defaults: [demo, _self_]
name: rte3
