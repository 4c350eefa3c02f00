"""The accuracy of each model and command."""
