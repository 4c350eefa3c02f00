_target_: quant
rules: ${rules}
threshold: null
