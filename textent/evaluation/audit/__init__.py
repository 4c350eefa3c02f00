"""What is wrong with a data set: copies, leaks, words that give labels away, and wrong labels."""
