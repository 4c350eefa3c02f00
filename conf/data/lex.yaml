defaults: [demo, _self_]
name: lex
