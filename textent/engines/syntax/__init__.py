"""Whether the text supports each dependency of the hypothesis."""
