"""The evidence that `combiner=learned` weighs, each piece a named number."""
