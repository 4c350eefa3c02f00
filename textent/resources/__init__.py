"""Files that textent needs but does not ship: the cache, downloads and the data folder."""
