"""Writes a recording for sandpit. It needs only the standard library, so a game can keep a copy of it."""

import gzip
import json
import math
import os
import threading
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO, cast


def _plain(value: Any) -> Any:
    """A copy, as JSON can hold it. What is not finite becomes null, and what has no other form, its text."""
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's arrays and numbers.
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    # Vectors such as pygame's can be indexed, and have no iterator of their own.
    if isinstance(value, Iterable) or hasattr(value, "__getitem__"):
        return [_plain(item) for item in value]
    return str(value)


class Recorder:
    """Gathers a frame, from any thread, and writes it as one line. docs/recordings.md has the fields.

    >>> with Recorder("game.jsonl", rows=["....", ".#.."]) as recorder:  # doctest: +SKIP
    ...     recorder.agent(7, (0.5, 1), name="guard", keys={"alert": 0})
    ...     recorder.frame(0.016)
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        rows: Iterable[str] | None = None,
        *,
        cell_size: float = 1,
        origin: Iterable[float] = (0, 0),
        y: str = "down",
    ) -> None:
        """Starts the file anew, compressed if its name ends in .gz. ``origin`` is the centre of cell 0,0."""
        if y not in ("down", "up"):
            raise ValueError(f'y is "down" or "up", not {y!r}')
        opener = gzip.open if os.fspath(path).endswith(".gz") else open
        self._file = cast(BinaryIO, opener(path, "wb"))
        self._lock = threading.Lock()
        self._frame: dict[str, Any] = {}
        units = {"cell_size": cell_size, "origin": origin, "y": y}
        level = {} if rows is None else {"map": {"rows": rows}}
        self._write(_plain({"format": "sandpit.recording", "version": 1, **units, **level}))

    def agent(self, id: int | str, at: Iterable[float] | None = None, **fields: Any) -> None:
        self._append("agents", {"id": id, **({} if at is None else {"at": at}), **fields})

    def shape(self, kind: str, **fields: Any) -> None:
        self._append("shapes", {"kind": kind, **fields})

    def log(self, line: object) -> None:
        self._append("log", str(line))

    def metric(self, name: str, value: float) -> None:
        self._put("metrics", name, value)

    def tree(self, name: str, root: Mapping[str, Any]) -> None:
        """Declares it, from this frame on."""
        self._put("trees", name, root)

    def map(self, rows: Iterable[str]) -> None:
        """The whole map, from this frame on, with its top row first."""
        with self._lock:
            self._frame["map"] = {"rows": list(rows)}

    def cell(self, x: int, y: int, symbol: str) -> None:
        """Changes one, from this frame on."""
        with self._lock:
            self._frame.setdefault("map", {}).setdefault("cells", []).append([int(x), int(y), symbol])

    def frame(self, seconds: float) -> None:
        """Ends a frame at that time on the game's clock, and flushes it, so that a crash cannot lose it."""
        with self._lock:
            line, self._frame = self._frame, {}
            self._write({"time": _plain(seconds), **line})

    def close(self) -> None:
        """What came after the last frame is dropped."""
        with self._lock:
            self._file.close()

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _append(self, part: str, item: Any) -> None:
        copy = _plain(item)
        with self._lock:
            self._frame.setdefault(part, []).append(copy)

    def _put(self, part: str, name: str, value: Any) -> None:
        copy = _plain(value)
        with self._lock:
            self._frame.setdefault(part, {})[name] = copy

    def _write(self, line: Mapping[str, Any]) -> None:
        text = json.dumps(line, ensure_ascii=False, separators=(",", ":"))
        self._file.write(text.encode(errors="replace") + b"\n")
        self._file.flush()
