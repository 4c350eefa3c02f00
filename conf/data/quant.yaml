defaults: [demo, _self_]
name: quant
