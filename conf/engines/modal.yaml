_target_: textent.engines.modal.ModalEngine
rules: ${rules}
threshold: null
reports: news  # whether "X said that P" entails P: news, trust or doubt
