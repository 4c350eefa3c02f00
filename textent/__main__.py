import sys

from textent.cli.main import main

sys.exit(main())
