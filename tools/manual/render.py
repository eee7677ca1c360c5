"""Renders the manual as static pages that fetch nothing from elsewhere: render.py FOLDER

The folder is replaced. It mirrors the repository, so a link differs from the Markdown's only in its ending.
A source file or a folder that the manual links to gets a page too, since a browser would only download it.
Run this with Debian's own Python, which is the one that has markdown-it and Pygments.
"""

import html
import itertools
import os
import re
import shutil
import string
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
README = ROOT / "README.md"
PICTURES = {".png", ".gif", ".jpg", ".svg"}
STYLESHEET = "manual.css"
# A page with fewer sections is read faster than a list of them.
FEWEST_LISTED_SECTIONS = 4
# In characters. A table with a longer cell cannot be read in columns on a phone.
LONGEST_NARROW_CELL = 70


def highlight(code: str, language: str = "", file_name: str = "") -> str:
    try:
        lexer = get_lexer_for_filename(file_name) if file_name else get_lexer_by_name(language)
    except ClassNotFound:
        return html.escape(code)
    return pygments.highlight(code, lexer, HtmlFormatter(nowrap=True))


def render_html(tokens: list[Token], index: int, *_: object) -> str:
    """Only line breaks and comments count as HTML, so that a placeholder such as <name> cannot vanish."""
    text = tokens[index].content
    return text if re.fullmatch(r"<br ?/?>|<!--[^>]*-->", text.strip()) else html.escape(text)


MARKDOWN = MarkdownIt("commonmark", {"highlight": lambda code, language, _: highlight(code, language)})
MARKDOWN.enable(["table", "strikethrough"])
MARKDOWN.renderer.rules.update(html_inline=render_html, html_block=render_html)


def parse(page: Path) -> list[Token]:
    return MARKDOWN.parse(page.read_text(encoding="utf-8"))


def plain_text(inline: Token) -> str:
    return "".join(child.content for child in inline.children if child.type in ("text", "code_inline"))


def references(tokens: list[Token]) -> Iterator[tuple[Token, str]]:
    """Each link and picture that leads into the repository, with the attribute that holds its address."""
    for token in tokens:
        for child in token.children or []:
            attribute = {"link_open": "href", "image": "src"}.get(child.type)
            if attribute and not urlsplit(child.attrs[attribute]).scheme:
                yield child, attribute


def target_of(address: str, page: Path) -> Path:
    path = unquote(urlsplit(address).path)
    target = (page.parent / path).resolve() if path else page
    if not target.exists() or not target.is_relative_to(ROOT):
        sys.exit(f"{page.relative_to(ROOT)}: the link to {address} leads to no file of the repository")
    return target


def place_of(source: Path) -> Path:
    """Where a file or a folder of the repository is shown, from the top of the manual."""
    place = source.relative_to(ROOT)
    if source == README:
        return Path("index.html")
    if source.is_dir():
        return place / "files.html"
    if source.suffix == ".md":
        return place.with_suffix(".html")
    return place if source.suffix in PICTURES else place.with_name(place.name + ".html")


def address_of(place: Path, seen_from: Path) -> str:
    return quote(os.path.relpath(place, place_of(seen_from).parent))


def name_headings(tokens: list[Token]) -> list[tuple[str, str, str]]:
    """Gives each heading the anchor that GitHub would. Returns the tag, anchor and text of each."""
    uses: Counter[str] = Counter()
    headings = []
    for opening, inline in itertools.pairwise(tokens):
        if opening.type != "heading_open":
            continue
        text = plain_text(inline)
        slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
        anchor = f"{slug}-{uses[slug]}" if uses[slug] else slug
        uses[slug] += 1
        opening.attrs["id"] = anchor
        headings.append((opening.tag, anchor, text))
    return headings


def label_cells(tokens: list[Token]) -> None:
    """Lets the stylesheet show a table of sentences as a list on a phone, each cell under its heading."""
    table, labels, column = None, [], 0
    for token, inline in itertools.pairwise(tokens):
        if token.type == "table_open":
            table, labels = token, []
        elif token.type == "tr_open":
            column = 0
        elif token.type == "th_open":
            labels.append(plain_text(inline))
        elif token.type == "td_open":
            token.attrs["data-label"] = labels[column]
            column += 1
            if len(plain_text(inline)) > LONGEST_NARROW_CELL:
                table.attrs["class"] = "sentences"


def chapters() -> dict[str, list[Path]]:
    """The pages, in the order of the README's table of them. A row in bold begins a chapter there."""
    pages = {README, ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")}
    chapter = ""
    found = {chapter: [README]}
    for opening, inline in itertools.pairwise(parse(README)):
        if opening.type != "td_open":
            continue
        if re.fullmatch(r"\*\*[^*]+\*\*", inline.content):
            chapter = plain_text(inline)
            found[chapter] = []
        for token, attribute in references([inline] if chapter else []):
            page = target_of(token.attrs[attribute], README)
            if page.suffix == ".md" and page not in itertools.chain(*found.values()):
                found[chapter].append(page)
    left_out = sorted(pages.difference(*found.values()))
    return found | {"More": left_out} if left_out else found


def title_of(page: Path) -> str:
    headings = name_headings(parse(page))
    return headings[0][2] if headings else page.stem


class Manual:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.frame = string.Template((HERE / "page.html").read_text(encoding="utf-8"))
        self.chapters = chapters()
        self.titles = {page: title_of(page) for page in itertools.chain(*self.chapters.values())}
        # All that is to be shown. It grows as links are met.
        self.sources = list(self.titles)

    def write(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        shutil.copy(HERE / "style.css", self.folder / STYLESHEET)
        shutil.copy(ROOT / "packaging/sandpit.svg", self.folder / "icon.svg")
        for source in self.sources:
            (self.folder / place_of(source)).parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                self.write_folder(source)
            elif source.suffix == ".md":
                self.write_markdown(source)
            else:
                self.write_file(source)

    def include(self, target: Path, seen_from: Path) -> str:
        """Makes the target a part of the manual, and returns its address."""
        if target not in self.sources:
            self.sources.append(target)
        return address_of(place_of(target), seen_from)

    def link(self, target: Path, seen_from: Path, text: str, attributes: str = "") -> str:
        return f'<a href="{self.include(target, seen_from)}"{attributes}>{html.escape(text)}</a>'

    def write_markdown(self, page: Path) -> None:
        tokens = parse(page)
        headings = name_headings(tokens)
        label_cells(tokens)
        for token, attribute in references(tokens):
            address = token.attrs[attribute]
            _, mark, anchor = address.partition("#")
            token.attrs[attribute] = self.include(target_of(address, page), page) + mark + anchor
        body = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
        # A wide table scrolls by itself, and not the whole page.
        body = body.replace("<table", '<div class="table"><table').replace("</table>", "</table></div>")
        sections = [
            f'<li><a href="#{quote(anchor)}">{html.escape(text)}</a></li>'
            for tag, anchor, text in headings
            if tag == "h2"
        ]
        if len(sections) >= FEWEST_LISTED_SECTIONS:
            body = body.replace("<h2", f'<ul class="sections">{"".join(sections)}</ul>\n<h2', 1)
        self.write_page(page, title_of(page), body)

    def write_folder(self, folder: Path) -> None:
        name = f"{folder.relative_to(ROOT)}/"
        entries = [
            f"<li>{self.link(entry, folder, entry.name)}</li>"
            for entry in sorted(folder.iterdir())
            if not entry.name.startswith((".", "build", "__pycache__"))
        ]
        self.write_page(folder, name, f"<h1>{html.escape(name)}</h1>\n<ul>{''.join(entries)}</ul>")

    def write_file(self, file: Path) -> None:
        name = str(file.relative_to(ROOT))
        shutil.copyfile(file, self.folder / name)
        if file.suffix in PICTURES:
            return
        download = f'<p><a href="{quote(file.name)}" download>Download this file</a></p>'
        content = file.read_bytes()
        is_text = b"\0" not in content
        code = highlight(content.decode(errors="replace"), file_name=file.name) if is_text else ""
        self.write_page(
            file, name, f"<h1>{html.escape(name)}</h1>\n{download}\n<pre><code>{code}</code></pre>"
        )

    def neighbours(self, page: Path) -> str:
        links = ""
        for earlier, later in itertools.pairwise(self.titles):
            if later == page:
                links += self.link(earlier, page, f"← {self.titles[earlier]}", ' rel="prev"')
            if earlier == page:
                links += self.link(later, page, f"{self.titles[later]} →", ' rel="next"')
        return links

    def contents(self, source: Path) -> str:
        lines = []
        for chapter, pages in self.chapters.items():
            if chapter:
                lines.append(f'<li class="chapter">{html.escape(chapter)}</li>')
            for page in pages:
                mark = ' aria-current="page"' if page == source else ""
                lines.append(f"<li>{self.link(page, source, self.titles[page], mark)}</li>")
        return "\n".join(lines)

    def write_page(self, source: Path, title: str, body: str) -> None:
        text = self.frame.substitute(
            title=html.escape(title),
            top=address_of(Path(), source),
            body=body,
            neighbours=self.neighbours(source),
            contents=self.contents(source),
        )
        (self.folder / place_of(source)).write_text(text, encoding="utf-8")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    if any(folder.glob("*")) and not (folder / STYLESHEET).exists():
        sys.exit(f"{folder} holds something other than a manual, so it is not replaced")
    Manual(folder).write()


if __name__ == "__main__":
    main()
