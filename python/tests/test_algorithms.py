import heapq
import itertools
import math
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import sandpit

Cell = tuple[int, int]


def cheapest(walls: NDArray[np.bool_], start: Cell, goal: Cell) -> float:
    """Dijkstra's, with no cutting of corners."""
    height, width = walls.shape
    done = set()
    queue = [(0.0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) == goal:
            return cost
        if (x, y) in done:
            continue
        done.add((x, y))
        for nx, ny in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if 0 <= nx < width and 0 <= ny < height and not (walls[ny, nx] or walls[y, nx] or walls[ny, x]):
                heapq.heappush(queue, (cost + math.hypot(nx - x, ny - y), (nx, ny)))
    return math.inf


@pytest.mark.parametrize("seed", range(20))
def test_paths_cost_what_dijkstra_says(seed: int) -> None:
    random = np.random.default_rng(seed)
    # Transposed and reversed, as arrays often are.
    walls = (random.random((17, 9)) < 0.25).T[::-1]
    start, goal = (tuple(cell[::-1].tolist()) for cell in random.choice(np.argwhere(~walls), 2))
    expected = cheapest(walls, start, goal)
    finder = sandpit.Pathfinder(walls)
    algorithms: list[Any] = ["astar", "jps", "jps+", "labels"]
    for algorithm in algorithms:
        path = finder.find(start, goal, algorithm=algorithm)
        assert path.cost == pytest.approx(expected, abs=1e-4)
        assert path.found == math.isfinite(expected)
    straight = sandpit.Navmesh(walls).find(start, goal)
    assert straight.found == math.isfinite(expected)
    assert math.dist(start, goal) - 1e-9 <= straight.cost <= expected + 1e-9


def test_links_are_taken_barred_and_passed_on_to_a_scene() -> None:
    bare = sandpit.Map(np.array([[False, False, True, False]]), np.ones((1, 4), np.uint8))
    floors = bare.with_links([sandpit.Link((1, 0), (3, 0), 0.5, "jump", both_ways=True)])
    finder = sandpit.Pathfinder(floors)
    assert finder.find((3, 0), (0, 0)).cost == 1.5
    assert not finder.find((0, 0), (3, 0), barred_links="jump").found
    assert sandpit.Scene("astar", map=floors).map.links == floors.links
    with pytest.warns(UserWarning, match="play no part"):
        sandpit.Navmesh(floors)
    with pytest.raises(sandpit.InputError, match="2,0 is in a wall"):
        sandpit.Pathfinder(bare.with_links([sandpit.Link((1, 0), (2, 0), 1)]))


def test_costs_count() -> None:
    path = sandpit.Pathfinder(np.zeros((1, 3)), costs=[[1, 5, 1]]).find((0, 0), (2, 0))
    assert path.cost == 6
    assert path.points.tolist() == [[0, 0], [1, 0], [2, 0]]


def test_two_agents_pass_each_other() -> None:
    walls = [[0, 0, 0, 0, 0], [1, 1, 0, 1, 1]]
    plan = sandpit.plan_paths(walls, [(0, 0), (4, 0)], [(4, 0), (0, 0)], iterations=50)
    assert plan.solved
    assert [path[-1].tolist() for path in plan.paths] == [[4, 0], [0, 0]]
    for step in range(plan.makespan + 1):
        first, second = (path[min(step, len(path) - 1)].tolist() for path in plan.paths)
        assert first != second
    assert not sandpit.plan_paths(walls[:1], [(0, 0), (4, 0)], [(4, 0), (0, 0)]).solved


def test_visibility_counts_what_each_cell_sees() -> None:
    walls = np.random.default_rng(4).random((7, 11)) < 0.2
    terrain = sandpit.Terrain(walls)
    counts = terrain.visibility()
    for y, x in np.argwhere(~walls):
        assert counts[y, x] == terrain.sight((x, y)).sum()


def test_a_cell_off_the_map_is_an_error() -> None:
    with pytest.raises(sandpit.InputError, match="9"):
        sandpit.Pathfinder(np.zeros((4, 10))).find((0, 0), (3, 9))
