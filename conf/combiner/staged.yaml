# The learned combiner, in the form that a search can train for thousands of systems a second.
defaults: [learned]
staged: true
