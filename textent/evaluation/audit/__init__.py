"""Find the faults of a data set: copies, leaks, words that give labels away, and wrong labels."""
