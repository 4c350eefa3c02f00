_target_: textent.engines.modal.engine.ModalEngine
rules: ${rules}
threshold: null
reports: news  # whether "X said that P" entails P: news, trust or doubt
