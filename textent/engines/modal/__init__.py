"""Whether the text commits itself to what it mentions."""
