"""The rendered manual is whole: every link, anchor and picture is there, and nothing comes from elsewhere."""

import subprocess
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[2]
# Debian's own Python, which is the one that has the renderer's libraries.
RENDER = ["/usr/bin/python3", ROOT / "tools/manual/render.py"]


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: list[str] = []
        self.addresses: list[tuple[str, str]] = []
        self.feed(path.read_text())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str]]) -> None:
        self.anchors += [value for name, value in attrs if name == "id"]
        self.addresses += [(tag, value) for name, value in attrs if name in ("href", "src")]


@pytest.fixture(scope="module")
def manual(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("manual")
    subprocess.run([*RENDER, folder], check=True)
    return folder


@pytest.fixture(scope="module")
def pages(manual: Path) -> dict[Path, Page]:
    return {path: Page(path) for path in manual.rglob("*.html")}


def test_every_link_and_anchor_leads_somewhere(manual: Path, pages: dict[Path, Page]) -> None:
    broken = []
    for path, page in pages.items():
        assert len(page.anchors) == len(set(page.anchors)), path
        for _, address in page.addresses:
            parts = urlsplit(address)
            if parts.scheme:
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            is_there = target.is_file() and target.is_relative_to(manual)
            if not is_there or (parts.fragment and unquote(parts.fragment) not in pages[target].anchors):
                broken.append(f"{path.relative_to(manual)}: {address}")
    assert not broken, "\n".join(broken)


def test_nothing_is_fetched_from_elsewhere(manual: Path, pages: dict[Path, Page]) -> None:
    fetched = {address for page in pages.values() for tag, address in page.addresses if tag != "a"}
    assert [address for address in fetched if urlsplit(address).netloc] == []
    assert not [word for word in ("url(", "@import") if word in (manual / "manual.css").read_text()]


def test_the_first_page_leads_to_every_other(manual: Path, pages: dict[Path, Page]) -> None:
    sources = [*(ROOT / "docs").rglob("*.md"), ROOT / "CHANGELOG.md"]
    wanted = {str(source.relative_to(ROOT).with_suffix(".html")) for source in sources}
    assert wanted <= {address for _, address in pages[manual / "index.html"].addresses}


def test_a_folder_with_other_files_is_not_replaced(tmp_path: Path) -> None:
    (tmp_path / "notes.txt").write_text("mine")
    run = subprocess.run([*RENDER, tmp_path], capture_output=True)
    assert run.returncode == 1
    assert (tmp_path / "notes.txt").read_text() == "mine"
