"""Serves the built site from a plain server on loopback, and runs each test in Chromium and in Firefox."""

import functools
import http.server
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import pytest
from chromium import Chromium
from firefox import Firefox
from page import ROOT, Page

SITE = ROOT / "build-web/site"


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        scripts = parse_qs(urlsplit(self.path).query).get("first")
        if not scripts:
            super().do_GET()
            return
        page = (SITE / "index.html").read_text().replace("</head>", f"<script>{scripts[0]}</script></head>")
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *arguments: Any) -> None:
        pass


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    handler = functools.partial(Handler, directory=str(SITE))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(params=[Chromium, Firefox], ids=["chromium", "firefox"])
def browser(request: pytest.FixtureRequest, site: str, tmp_path: Path) -> Iterator[Callable[..., Page]]:
    """Starts one with a new profile."""
    pages: list[Page] = []

    def start(has_webgl: bool = True) -> Page:
        pages.append(request.param(site, tmp_path, has_webgl))
        return pages[-1]

    yield start
    for page in pages:
        page.driver.quit()
