"""Keep the credentials of the tracking server out of messages and saved files."""

import os
import re
from urllib.parse import quote, unquote

URI_VARIABLE = "MLFLOW_TRACKING_URI"

_HIDDEN = "***"
_USER_INFO = re.compile(r"://(?:[^:/@]*:)?(.+)@")
"""Matches a password, or a token without a user name. Either may hold characters that a URI reserves."""
_QUERY = re.compile(r"(?:password|pwd|token|secret)(?:=|%3D)([^&;]+)", re.IGNORECASE)
_SHORTEST_HIDDEN_IN_WORDS = 4


def redacted(text: str) -> str:
    """Return the text with the secrets in MLflow's variables hidden, including their URL-encoded forms and pieces."""
    uri = os.environ.get(URI_VARIABLE, "")
    typed = [*_USER_INFO.findall(uri), *_QUERY.findall(uri)]
    typed += [os.environ.get(name, "") for name in ("MLFLOW_TRACKING_PASSWORD", "MLFLOW_TRACKING_TOKEN")]
    pieces = [piece for secret in typed for piece in [secret, *re.split(r"[/?#@]", secret)] if piece]
    forms = {form for piece in pieces for form in (piece, unquote(piece), quote(unquote(piece), safe=""))}
    for secret in sorted(forms, key=len, reverse=True):
        pattern = re.escape(secret)
        pattern = pattern if len(secret) >= _SHORTEST_HIDDEN_IN_WORDS else rf"(?<!\w){pattern}(?!\w)"
        text = re.sub(pattern, _HIDDEN, text, flags=re.IGNORECASE)
    return text


def without_credentials(config: str) -> str:
    """Return a config's text with the tracking URI redacted. Other words stay, even one that equals the password."""
    uri = os.environ.get(URI_VARIABLE, "")
    return config.replace(uri, redacted(uri))


def cause_of(error: BaseException) -> str:
    """Return one line about a library's error, with any secrets hidden."""
    return f"{type(error).__name__}: {redacted(str(error)).strip().partition(chr(10))[0][:300]}"
