"""Maps as NumPy arrays."""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._json import File
from ._native import InputError

DEAREST_COST = 9


class Map(NamedTuple):
    """Both are indexed ``[y, x]``. A wall's cost is 1."""

    walls: NDArray[np.bool_]
    costs: NDArray[np.uint8]


def map_of(grid: NDArray[np.uint8]) -> Map:
    return Map(grid == 0, np.maximum(grid, 1))


def load_map(file_or_name: File) -> Map:
    """Reads any map that the editor opens, or a built-in one such as ``"village"``."""
    return map_of(_native.load_grid(os.fspath(file_or_name)))


def grid_of(walls: ArrayLike | Map, costs: ArrayLike | None = None) -> NDArray[np.uint8]:
    """The native form: 0 for a wall, and otherwise the cost."""
    if isinstance(walls, Map):
        return grid_of(walls.walls, walls.costs if costs is None else costs)
    blocked = np.asarray(walls)
    if blocked.ndim != 2:
        raise InputError(f"walls: expected rows and columns, but the shape is {blocked.shape}")
    # A picture or a table of costs would otherwise be read as nearly all wall.
    if not np.isin(blocked, (0, 1)).all():
        raise InputError("walls: expected only True and False, or 1 and 0; try a test such as array > 0")
    is_wall = blocked.astype(np.bool_)
    if costs is None:
        return np.ascontiguousarray(~is_wall, dtype=np.uint8)
    prices = np.asarray(costs)
    if prices.shape != blocked.shape:
        raise InputError(f"costs: the shape is {prices.shape}, and that of the walls is {blocked.shape}")
    if not np.isin(prices[~is_wall], range(1, DEAREST_COST + 1)).all():
        raise InputError(f"costs: expected whole numbers from 1 to {DEAREST_COST}")
    return np.ascontiguousarray(np.where(is_wall, 0, prices), dtype=np.uint8)
