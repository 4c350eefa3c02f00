"""One reader a file format. Each turns a `Source` into `Record`s."""
