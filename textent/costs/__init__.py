"""Cost schemes turn word weights and rules into edit costs."""
