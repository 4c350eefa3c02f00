"""A program that fetches WordNet and caches its rules, for a run that has other work to do meanwhile."""

import logging
import signal
import sys
from contextlib import suppress

from textent.errors import TextentError
from textent.rules.book import rule_book
from textent.runtime.garbage import collect_rarely

if __name__ == "__main__":
    # The run answers Ctrl+C, and then ends this process, which removes its partial files.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    logging.basicConfig(format="%(message)s")
    logging.getLogger("textent").setLevel(logging.INFO)
    collect_rarely()
    # The run tries again, and reports the error.
    with suppress(TextentError):
        rule_book("wordnet")
