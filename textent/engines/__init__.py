"""Each engine handles one phenomenon."""
