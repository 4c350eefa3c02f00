_target_: modal
rules: ${rules}
threshold: null
reports: news  # whether "X said that P" entails P: news, trust or doubt
