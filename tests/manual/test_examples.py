"""Runs the fenced blocks of the manual, page by page and in order, in a scratch folder.

commands.sh has the rule for each shell command. Run this with tools/python.sh -m pytest tests/manual.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from blocks import PAGES, ROOT, Block, blocks_of

SANDPIT = ROOT / "build/sandpit"
PATIENCE_SECONDS = 300
OPTION = r"--[a-z][a-z-]*"

# The languages that `test_page` leaves alone, and why.
NOT_RUN = {
    "c": "tests/c_api compares these with examples/c/guard.c, which it runs, and with sandpit.h",
    "cpp": "test_cpp.py compiles them",
    "cmake": "tools/check-package.sh builds examples/library in each of the three ways",
    "gdscript": "it needs Godot, which only tools/check-godot.sh has",
    "html": "tests/web opens such links",
    "csv": "it is output",
    "text": "it is output, or a diagram",
}


class Reader:
    """Someone who follows a page, in a folder that has the parts of a checkout that the manual names."""

    def __init__(self, scratch: Path, display: str) -> None:
        self.folder = scratch / "checkout"
        for name in ("examples", "maps", "core/record"):
            shutil.copytree(ROOT / name, self.folder / name)
        self.failures = scratch / "failures"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("WAYLAND_")},
            **{f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "DATA", "STATE")},
            "XDG_SESSION_TYPE": "x11",
            "DISPLAY": display,
            "ALSOFT_DRIVERS": "null",
            "root": str(ROOT),
            "failures": str(self.failures),
            "probe": str(scratch / "probe"),
        }

    def run(self, block: Block, *command: object) -> str:
        with subprocess.Popen(
            list(map(str, command)),
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                output, errors = process.communicate(timeout=PATIENCE_SECONDS)
            except BaseException:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        failures = self.failures.read_text() if self.failures.exists() else ""
        if process.returncode != 0 or failures:
            pytest.fail(f"{block}: {failures}\n{errors[-2000:]}", pytrace=False)
        return output

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def shell(self, block: Block) -> None:
        script = re.sub(r"(?m)^(.*?) +# exits with (\d)", r"exits_with \2 \1 #", block.text)
        self.run(
            block,
            "bash",
            "-O",
            "extglob",
            "-c",
            f'source "$0"\n{script}',
            Path(__file__).with_name("commands.sh"),
        )

    def python(self, block: Block) -> None:
        """A page's blocks are one program, which runs where the last of them stands."""
        parts = [other for other in blocks_of(block.page) if other.language == "python"]
        if block == parts[-1]:
            self.run(block, sys.executable, "-W", "error", "-c", "".join(part.text for part in parts))

    def lua(self, block: Block) -> None:
        script = self.write("example.lua", block.text)
        self.run(
            block,
            SANDPIT,
            "run",
            "playground",
            "--preset",
            "empty",
            "--script",
            f"example={script}",
            "--ticks",
            60,
        )

    def json(self, block: Block) -> None:
        value = json.loads(block.text)
        if "type" in value:
            value = {"format": "sandpit.tree", "version": 1, "root": value}
        file = self.write("example.json", json.dumps(value))
        match value.get("format"):
            case "sandpit.map":
                self.run(block, SANDPIT, "convert", file, "converted.json")
            case "sandpit.tree":
                self.run(block, SANDPIT, "run", "playground", "--tree", f"Guard={file}", "--ticks", 60)
            case "sandpit.scene":
                self.run(block, SANDPIT, "run", file, "--ticks", 60)
            case "sandpit.experiment":
                self.write("runner.lua", "")  # A hand-in.
                self.run(block, SANDPIT, "sweep", file, "--seeds", 1, "--ticks", 10)
            case "sandpit.network":
                # One that fits a scene would fill the page. Debian's own Python has jsonschema.
                schema = ROOT / "docs/schemas/network.schema.json"
                self.run(block, "/usr/bin/python3", "-m", "jsonschema", "-i", file, schema)
            case None if "goal" in value:
                pass  # tests/playground compares it with what `sandpit plan` prints.
            case _:
                pytest.fail(f"{block}: there is no rule for this kind of JSON")

    def follow(self, block: Block) -> None:
        ways = {
            "sh": self.shell,
            "bash": self.shell,
            "python": self.python,
            "lua": self.lua,
            "json": self.json,
        }
        if block.language in ways:
            ways[block.language](block)
        elif block.language not in NOT_RUN:
            pytest.fail(f"{block}: there is no rule for the language {block.language!r}")


@pytest.fixture(scope="module")
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.stem)
def test_page(page: Path, tmp_path: Path, display: str) -> None:
    reader = Reader(tmp_path, display)
    for block in blocks_of(page):
        reader.follow(block)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "no-such-tool && sandpit list"),
        ("sh", "sandpit run no-such-scene --ticks 1 && sandpit list"),
        ("sh", "sandpit sweep swarm --vary no_such_parameter=1,2"),
        ("sh", "sandpit list   # exits with 1"),
        ("sh", "sandpit no-such-file.json"),
        ("lua", "sandpit.no_such_function()"),
        ("json", '{"type": "Wait", "params": {"no_such_port": 1}}'),
        ("fortran", ""),
    ],
)
def test_a_wrong_example_fails(language: str, text: str, tmp_path: Path, display: str) -> None:
    with pytest.raises(pytest.fail.Exception, match=r"README\.md:7"):
        Reader(tmp_path, display).follow(Block(ROOT / "README.md", 7, language, text))


def test_commands_in_the_text_have_only_options_that_exist() -> None:
    """These cannot be run, since they name the reader's own files and machines."""
    reference = subprocess.check_output([SANDPIT, "reference", "commands"], text=True)
    sections = reference.split("\n## `sandpit")[1:]
    options = {text.partition("`")[0].strip(): {"--help", *re.findall(OPTION, text)} for text in sections}
    options[""].add("--version")
    checked = 0
    for page in PAGES:
        for command in re.findall(r"`(?:build/)?sandpit ([^`]+)`", page.read_text()):
            known = options.get(command.split()[0], options[""])
            assert set(re.findall(OPTION, command)) <= known, f"{page.name}: sandpit {command}"
            checked += 1
    assert checked > 0
