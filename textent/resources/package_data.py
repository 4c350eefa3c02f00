"""The word lists and rules that lie in YAML files inside the package."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def yaml_beside(module_file: str, name: str) -> Any:
    """Every scalar stays a string, so that the word `no` is not read as false."""
    return yaml.load((Path(module_file).parent / name).read_bytes(), yaml.CBaseLoader)
