"""The same as `textent run`."""

import sys

from textent.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["run", *sys.argv[1:]]))
