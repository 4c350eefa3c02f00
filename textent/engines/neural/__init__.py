"""The neural engine: an NLI cross-encoder. PyTorch is imported only when a pair must be scored."""
