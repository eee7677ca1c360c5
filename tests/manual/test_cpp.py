"""The manual's C++ excerpts compile against today's headers."""

import re
import subprocess

from blocks import PAGES, ROOT, blocks_of

HEADERS = ["agents/leaves", "agents/skill", "bt/population", "math/elementary", "sim/scene", "sim/upgrade"]
NODE = "using namespace agents; using namespace bt; @"

# What each excerpt of a page takes for granted. The excerpt goes where the @ is.
SURROUNDINGS = {
    "add-a-node.md": [NODE, NODE],
    "add-a-scene.md": [
        "template <class State> struct Is { struct { double gravity; } params; State& state; };"
        "struct State; using Context = Is<State>; @",
        "sim::SceneInfo info{ @ };",
    ],
    "agents.md": [
        "void excerpt(const Map& map) { @ }",
        "void excerpt(const Map& map, agents::Cast& cast, agents::StageScratch& scratch,"
        "             bt::Population& minds, const bt::Forest& forest, int tick) { @ }",
    ],
    "fleet.md": ["void excerpt(const Map& map) { @ }"],
    "library.md": ["@"],
    "pathfinding.md": ["void excerpt() { @ }"],
}


def test_the_excerpts_compile() -> None:
    """They make one file, because nearly all of the time goes into the headers."""
    includes = [f"#include <sandpit/core/{header}.hpp>" for header in HEADERS]
    parts = []
    for page in PAGES:
        excerpts = [block for block in blocks_of(page) if block.language == "cpp"]
        surroundings = SURROUNDINGS.get(page.name, [])
        assert len(excerpts) == len(surroundings), f"SURROUNDINGS needs an entry for each excerpt of {page}"
        for block, around in zip(excerpts, surroundings, strict=True):
            includes += re.findall(r"(?m)^#include.*", block.text)
            text = f'\n#line {block.line} "{page}"\n' + re.sub(r"(?m)^#include.*", "", block.text)
            parts.append(
                f"namespace part{len(parts)} {{ using namespace sandpit; {around.replace('@', text)} }}"
            )
    command = ["c++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "build/include", "-x", "c++", "-"]
    run = subprocess.run(command, input="\n".join(includes + parts), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
