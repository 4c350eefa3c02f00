defaults: [demo, _self_]
name: rte6
