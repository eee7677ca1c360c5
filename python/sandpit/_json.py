"""How nested data crosses to the native half."""

import json
import os
from typing import Any, TypeAlias

import numpy as np

from ._native import InputError

File: TypeAlias = str | os.PathLike[str]


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be given to a scene")


def to_json(value: object) -> str:
    """Takes NumPy's arrays and numbers, ranges and paths too."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise InputError(str(error)) from None
