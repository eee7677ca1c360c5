import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def program() -> Callable[..., str]:
    """Runs the sandpit program, which is the oracle for much of the package, and gives what it prints."""
    path = os.environ.get("SANDPIT_PROGRAM", ROOT / "build" / "sandpit")

    def run(*arguments: object) -> str:
        return subprocess.run([path, *map(str, arguments)], check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture(scope="session")
def report(program: Callable[..., str]) -> Callable[..., Any]:
    return lambda *arguments: json.loads(program(*arguments))
