"""The tables of the two papers that define the method."""
