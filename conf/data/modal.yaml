defaults: [demo, _self_]
name: modal
