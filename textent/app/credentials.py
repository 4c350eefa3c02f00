"""Keep the credentials of the tracking server out of messages and saved files."""

import os
import re
from urllib.parse import quote, unquote

URI_VARIABLE = "MLFLOW_TRACKING_URI"

_HIDDEN = "***"
_USER_INFO = re.compile(r"://(?:[^:/@]*:)?(.+)@")
"""A password, or a token that stands alone. As typed, either may hold characters that a URI reserves."""
_QUERY = re.compile(r"(?:password|pwd|token|secret)(?:=|%3D)([^&;]+)", re.IGNORECASE)
_SHORTEST_HIDDEN_IN_WORDS = 4


def redacted(text: str) -> str:
    """The text without the secrets in MLflow's variables, nor the pieces that a URI parser cuts them into."""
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
    """A config's text, in which the URI has no secrets. Other words stay, even one that equals the password."""
    uri = os.environ.get(URI_VARIABLE, "")
    return config.replace(uri, redacted(uri))


def cause_of(error: BaseException) -> str:
    """One line about a library's error that is safe to show."""
    return f"{type(error).__name__}: {redacted(str(error)).strip().partition(chr(10))[0][:300]}"
