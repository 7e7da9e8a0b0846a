"""Links in the Markdown files lead somewhere, and so do the pages that the source names."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("president", "accounts", "matches", "benchmarks")
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("president/**/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_each_page_that_the_source_names_exists():
    sources = [
        file for name in PACKAGES for file in (ROOT / name).rglob("*") if file.suffix in (".py", ".js")
    ]
    sources += [ROOT / "docker-compose.yml", ROOT / ".env.example"]
    text = "".join(file.read_text(encoding="utf-8") for file in sources)
    named = set(re.findall(r"(?<!/)docs/\w+\.md", text))

    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()
