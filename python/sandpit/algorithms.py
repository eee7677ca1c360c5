"""Paths, navmeshes, multi-agent plans and terrain layers, with no scene."""

import math
import operator
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from .maps import Map, grid_of, links_of, warn_of_unused_links

Cell: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Point: TypeAlias = Sequence[float] | NDArray[np.number[Any]]
Layer: TypeAlias = NDArray[np.float32]
Algorithm: TypeAlias = Literal["astar", "dijkstra", "jps", "jps+", "theta", "labels", "navmesh"]
Heuristic: TypeAlias = Literal["octile", "manhattan", "chebyshev", "euclidean", "inconsistent"]


def _cell(cell: Cell) -> tuple[int, int]:
    x, y = cell
    return operator.index(x), operator.index(y)


def _point(point: Point) -> tuple[float, float]:
    x, y = point
    return float(x), float(y)


@dataclass(frozen=True, eq=False)
class Path:
    outcome: str
    """Such as ``"found"``, ``"unreachable"`` or ``"goal-in-wall"``."""
    cost: float
    """In cells. Infinite if there is no path."""
    expanded: int
    optimal: bool
    points: NDArray[np.float64]
    """A row of x and y for each cell on the way, or at any angle for each corner."""

    @property
    def found(self) -> bool:
        return self.outcome == "found"


def _path_of(answer: tuple[str, float, int, bool, str, NDArray[np.float64]]) -> Path:
    outcome, cost, expanded, optimal, note, points = answer
    if note:
        warnings.warn(note, stacklevel=3)
    return Path(outcome, cost if len(points) else math.inf, expanded, optimal, points)


class Pathfinder:
    """Answers queries on one map. Tables are built when a query first needs them, and are kept."""

    def __init__(self, walls: ArrayLike | Map, costs: ArrayLike | None = None) -> None:
        self._finder = _native.Finder(grid_of(walls, costs), links_of(walls))

    def find(
        self,
        start: Cell,
        goal: Cell,
        *,
        algorithm: Algorithm = "astar",
        heuristic: Heuristic = "octile",
        weight: float = 1,
        landmarks: int = 0,
        diagonals: bool = True,
        nearest: bool = False,
        radius: float = 0,
        barred_links: str = "",
    ) -> Path:
        """The options are those of ``sandpit path``. No path is a result, and a cell off the map an error."""
        ends = _cell(start), _cell(goal)
        answer = self._finder.find(
            *ends, algorithm, heuristic, weight, landmarks, diagonals, nearest, radius, barred_links
        )
        return _path_of(answer)


class Navmesh:
    """Exactly shortest paths at any angle. Terrain costs play no part."""

    def __init__(self, walls: ArrayLike | Map) -> None:
        warn_of_unused_links(walls)
        self._finder = _native.Finder(grid_of(walls), "[]")

    def find(self, start: Point, goal: Point, *, radius: float = 0) -> Path:
        """Between any two points, for a disc of that radius."""
        return _path_of(self._finder.find_on_mesh(_point(start), _point(goal), radius))


@dataclass(frozen=True, eq=False)
class Plan:
    verdict: str
    """``"solved"``, ``"impossible"`` or ``"gave-up"``."""
    reason: str
    sum_of_costs: int
    lower_bound: int
    makespan: int
    paths: list[NDArray[np.int32]]
    """For each agent, a row of x and y for each time step until its last arrival. Empty if unsolved."""

    @property
    def solved(self) -> bool:
        return self.verdict == "solved"


def plan_paths(
    walls: ArrayLike | Map,
    starts: Iterable[Cell],
    goals: Iterable[Cell],
    *,
    iterations: int = 0,
    seed: int = 1,
) -> Plan:
    """Paths on which no two agents meet, as ``sandpit mapf`` plans them. Iterations make the plan cheaper."""
    firsts, lasts = [_cell(cell) for cell in starts], [_cell(cell) for cell in goals]
    if len(firsts) != len(lasts):
        raise InputError(f"there are {len(firsts)} starts and {len(lasts)} goals")
    warn_of_unused_links(walls)
    return Plan(*_native.plan_many(grid_of(walls), list(zip(firsts, lasts, strict=True)), iterations, seed))


class Terrain:
    """The layers of the terrain scene. Each is indexed ``[y, x]``, and is 0 in walls."""

    def __init__(self, walls: ArrayLike | Map) -> None:
        self._land = _native.Land(grid_of(walls))

    def openness(self) -> Layer:
        """1 / d squared, to the nearest wall: high is enclosed."""
        return self._land.openness()

    def visibility(self) -> Layer:
        """How many cells each cell sees."""
        return self._land.visibility()

    def sight(self, cell: Cell) -> Layer:
        """1 in the cells that one sees."""
        return self.cone(cell, (1, 0), fov=360)

    def cone(self, cell: Cell, facing: Point, *, fov: float = 90, reach: float = 0) -> Layer:
        """The same within ``fov`` degrees, and ``reach`` cells unless that is 0."""
        return self._land.cone(_cell(cell), _point(facing), fov, reach)

    def cover(self, threat: Cell) -> Layer:
        """0.5 where the threat cannot see, and 1 where that is also right behind a wall."""
        return self._land.cover(_cell(threat))

    def chokepoints(self, widest: int = 3) -> Layer:
        """1 / width, in passages that open out at both ends."""
        return self._land.chokepoints(widest)

    def influence(
        self, sources: Iterable[Cell], steps: int, *, decay: float = 0.05, growth: float = 0.15
    ) -> Layer:
        """Spreads from the sources along the steps that a path could take."""
        return self._land.influence([_cell(cell) for cell in sources], steps, decay, growth)
