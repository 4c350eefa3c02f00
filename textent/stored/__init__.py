"""The folder of a saved model, and the migrations of older formats."""
