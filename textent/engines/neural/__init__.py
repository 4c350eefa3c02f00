"""The neural engine: a Hugging Face NLI cross-encoder. PyTorch is imported only when a pair must be scored."""
