"""Rules say that x entails or contradicts y, with a probability."""
