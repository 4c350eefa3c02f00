"""The scripts behind every figure in the manual. Run each from the checkout, with `python -m`."""
