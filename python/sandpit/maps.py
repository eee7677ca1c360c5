"""Maps as NumPy arrays."""

import json
import os
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._json import File, to_json
from ._native import InputError

DEAREST_COST = 9


class Link(NamedTuple):
    """A way between two cells, each ``(x, y)``, that is not walked, such as a jump or a ladder."""

    start: tuple[int, int]
    end: tuple[int, int]
    cost: float
    kind: str = ""
    both_ways: bool = False


class _Cells(NamedTuple):
    walls: NDArray[np.bool_]
    costs: NDArray[np.uint8]


class Map(_Cells):
    """``walls`` and ``costs`` are indexed ``[y, x]``, and it unpacks into those two. A wall's cost is 1."""

    links: tuple[Link, ...] = ()

    def with_links(self, links: Iterable[Link]) -> "Map":
        """The same cells, with those links in place of its own."""
        other = Map(self.walls, self.costs)
        other.links = tuple(links)
        return other


def map_of(grid: NDArray[np.uint8], links: str) -> Map:
    return Map(grid == 0, np.maximum(grid, 1)).with_links(
        Link(tuple(link["from"]), tuple(link["to"]), link["cost"], link.get("kind", ""), "both_ways" in link)
        for link in json.loads(links)
    )


def links_of(walls: ArrayLike | Map) -> str:
    """The native form, which is JSON as in a map file."""
    links = walls.links if isinstance(walls, Map) else ()
    keys = ("from", "to", "cost", "kind", "both_ways")
    return to_json([dict(zip(keys, Link(*link), strict=True)) for link in links])


def warn_of_unused_links(walls: ArrayLike | Map) -> None:
    if isinstance(walls, Map) and walls.links:
        warnings.warn("The map has links, which play no part here.", stacklevel=3)


def load_map(file_or_name: File) -> Map:
    """Reads any map that the editor opens, or a built-in one such as ``"village"``."""
    return map_of(*_native.load_map(os.fspath(file_or_name)))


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
