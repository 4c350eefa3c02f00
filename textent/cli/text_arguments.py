"""A text that is typed on the command line, or piped in."""

from textent.errors import DataError


def piped_text() -> str:
    from textent.corpora.options import ReadOptions
    from textent.corpora.source import MAX_RECORD_CHARACTERS, open_source

    with open_source("-", ReadOptions()) as source, source.text() as stream:
        return stream.read(MAX_RECORD_CHARACTERS).rstrip()


def decoded(argument: str, side: str) -> str:
    """Return the argument if it is valid UTF-8. Python passes bytes that it could not decode as surrogates."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise DataError(f"{side} is not valid UTF-8. Convert it, or pipe the text in and give -.") from None
    return argument
