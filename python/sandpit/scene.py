"""Any scene, with its timeline."""

import hashlib
import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._json import File, to_json
from ._native import InputError
from .maps import Map, grid_of, links_of, map_of

Columns: TypeAlias = dict[str, NDArray[Any]]
Json: TypeAlias = Mapping[str, Any]

_SHAPE_KINDS = np.array(["disc", "box", "triangle", "line", "arrow"])
_HUES = np.array(["ink", "paper", "grey", "blue", "sky", "green", "yellow", "orange", "red", "purple"])


@dataclass(frozen=True, eq=False)
class Picture:
    """A notebook shows it, and ``numpy.asarray`` gives its pixels."""

    pixels: NDArray[np.uint8]
    """Rows of red, green and blue."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype=dtype)

    def _repr_png_(self) -> bytes:
        return _native.png(self.pixels)

    def save(self, path: File) -> None:
        """As a PNG."""
        with open(path, "wb") as file:
            file.write(self._repr_png_())


SEED_LIMIT = 2**53
"""A scene's own seeds lie below it, so that JSON holds them exactly."""


def scene_seed(seed: SupportsIndex) -> int:
    """A seed of any size as one of a scene's. Those that fit stay as they are."""
    whole = operator.index(seed)
    if whole < SEED_LIMIT:
        return whole
    return int.from_bytes(hashlib.sha256(str(whole).encode()).digest()[:8], "little") % SEED_LIMIT


def _script_text(script: File) -> str:
    is_a_file = not isinstance(script, str) or (script.endswith(".lua") and "\n" not in script)
    return _native.read_script(os.fspath(script)) if is_a_file else str(script)


def _open_draft(source: "File | Json | Scene", scripts: Mapping[str, str]) -> _native.Draft:
    if isinstance(source, Scene):
        return source._run.snapshot()
    if not isinstance(source, Mapping):
        return _native.Draft.named(os.fspath(source), to_json(scripts))
    content = {"format": "sandpit.scene", "version": 1, **source}
    # Its trees may use those scripts' leaves.
    if scripts and "trees" in content and "state" not in content:
        content["scripts"] = {**content.get("scripts", {}), **scripts}
    return _native.Draft.from_json(to_json(content))


class Scene:
    """A scene at one tick. The arguments are applied as the options of ``sandpit run`` are.

    Threads may share one: its calls then take turns.
    """

    def __init__(
        self,
        source: "File | Json | Scene",
        *,
        seed: int | None = None,
        preset: str | None = None,
        params: Json | None = None,
        map: File | Map | NDArray[Any] | None = None,
        trees: Mapping[str, File | Json] | None = None,
        scripts: Mapping[str, File] | None = None,
        players: Mapping[int, File | Sequence[File]] | None = None,
        networks: Mapping[str, File | Json] | None = None,
        policies: Mapping[str, File | Json] | None = None,
        events: Iterable[Json] = (),
    ) -> None:
        """
        :param source: a scene's name, a scene file or its content, or another Scene.
        :param map: a file, a built-in's name, or an array that is true in walls.
        :param scripts: for each name, a ``.lua`` file or Lua's text.
        :param players: for a team, the file of its fenced script or tree, or one of each.
        :param networks: for each name that Policy leaves use, a network or its file.
        :param policies: for an agent's name, the network that drives it.
        """
        texts = {name: _script_text(script) for name, script in (scripts or {}).items()}
        draft = _open_draft(source, texts)
        if preset is not None:
            draft.preset(preset, source not in _native.scene_names())
        if seed is not None:
            draft.seed(scene_seed(seed))
        if isinstance(map, str | os.PathLike):
            draft.level(os.fspath(map))
        elif map is not None:
            draft.grid(grid_of(map), links_of(map))
        for name, text in texts.items():
            draft.script(name, text)
        for name, tree in (trees or {}).items():
            draft.tree(name, to_json(tree))
        for team, files in (players or {}).items():
            paths = [files] if isinstance(files, str | os.PathLike) else files
            draft.player(team, [os.fspath(path) for path in paths])
        for drives, given in ((False, networks), (True, policies)):
            for name, network in (given or {}).items():
                draft.network(name, to_json(network), drives)
        for name, value in (params or {}).items():
            draft.param(name, to_json(value))
        for event in events:
            draft.event(to_json(event))
        draft.finish(bool(texts))
        self._run = _native.Run(draft)

    @classmethod
    def _of(cls, draft: _native.Draft) -> "Scene":
        scene = cls.__new__(cls)
        scene._run = _native.Run(draft)
        return scene

    def __getstate__(self) -> str:
        return self._run.snapshot().json()

    def __setstate__(self, state: str) -> None:
        self._run = _native.Run(_native.Draft.from_json(state))

    def __repr__(self) -> str:
        return f"<Scene {self.name} at tick {self.tick}>"

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()

    def step(self, ticks: int = 1) -> None:
        """A second is 60 ticks. After Ctrl+C the scene stands at some tick on the way, and can go on."""
        self._run.step(ticks)

    def seek(self, tick: int) -> None:
        """Goes to any tick, earlier or later."""
        self._run.seek(tick)

    def apply(self, event: Json) -> None:
        """Applies an event now, or schedules one with a later ``"tick"``.

        In the past it keeps the later work, such as walls and parameters, and drops the later play.
        """
        self._run.apply(to_json(event))

    def fork(self) -> "Scene":
        """An independent copy, with the same past."""
        return Scene._of(self._run.snapshot())

    def __copy__(self) -> "Scene":
        return self.fork()

    def save(self, path: File) -> None:
        """As a file that the editor opens, and that continues bit for bit."""
        self._run.save(os.fspath(path))

    @property
    def info(self) -> dict[str, Any]:
        """What it declares, as ``sandpit list SCENE`` prints that, with its scripts' additions."""
        described: dict[str, Any] = json.loads(self._run.describe())
        return described

    @property
    def name(self) -> str:
        return str(self.info["name"])

    @property
    def tick(self) -> int:
        return self._run.tick()

    @property
    def hash(self) -> str:
        """The text that ``sandpit run`` prints."""
        return self._run.hash()

    @property
    def params(self) -> dict[str, Any]:
        """A copy. To change one, apply a ``set`` event."""
        return dict(self.info["values"])

    @property
    def metrics(self) -> dict[str, float]:
        """As ``sandpit run`` prints them, with NaN for one that has no value."""
        return dict(zip(*self._run.metrics(), strict=True))

    @property
    def agents(self) -> Columns:
        """The columns of ``--trace``: id, name, team, x, y, vx, vy and state."""
        wholes, reals, words = self._run.agents()
        texts = np.array(words, dtype=np.str_)
        return {
            "id": wholes[:, 0],
            "name": texts[wholes[:, 2]],
            "team": wholes[:, 1],
            **{name: reals[:, column] for column, name in enumerate(("x", "y", "vx", "vy"))},
            "state": texts[wholes[:, 3]],
        }

    @property
    def learners(self) -> list[str]:
        """The agents that an environment or a network can drive."""
        return list(self.info["learners"])

    def observe(self, agent: str) -> NDArray[np.float32]:
        """What a learner senses now. ``info["observations"]`` names the numbers."""
        return np.array(self._run.observe(agent), dtype=np.float32)

    @property
    def map(self) -> Map:
        grid, links = self._run.map()
        if grid.size == 0:
            raise InputError(f"the scene {self.name} has no map")
        return map_of(grid, links)

    def layer(self, name: str) -> NDArray[np.float32]:
        """The values that a layer colours its cells by, indexed ``[y, x]``, with NaN where it is clear.

        One that colours several things, such as two teams' trails, has a plane for each.
        """
        planes = self._run.fields(name)
        if len(planes) == 0:
            raise InputError(f"the layer {name!r} colours no cells now; shapes({name!r}) lists what it draws")
        return planes[0] if len(planes) == 1 else planes

    def shapes(self, name: str) -> Columns:
        """What a layer draws. ``u, v`` is a line's other end, or a body's half axis."""
        rows = self._run.shapes(name)
        return {
            "kind": _SHAPE_KINDS[rows[:, 5].astype(int)],
            **{name: rows[:, column] for column, name in enumerate(("x", "y", "u", "v", "size"))},
            "hue": _HUES[rows[:, 6].astype(int)],
        }

    def picture(
        self, size: tuple[int, int] = (720, 480), *, layers: Iterable[str] | None = None, light: bool = False
    ) -> Picture:
        """The viewport, drawn with no display. ``size`` is the width and the height."""
        return Picture(self._run.picture(*size, None if layers is None else list(layers), light))
