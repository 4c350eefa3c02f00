"""The alternation between active and passive."""
