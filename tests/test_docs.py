import doctest
import os
import re
from pathlib import Path

import pytest

from arcade.storage.replay import Replay

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def markdown_files():
    """Hidden folders and virtual environments hold other people's files."""
    for folder, subfolders, names in os.walk(ROOT):
        subfolders[:] = [
            name
            for name in subfolders
            if (name == ".github" or not name.startswith("."))
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        yield from (Path(folder, name) for name in names if name.endswith(".md"))


PAGES = sorted(markdown_files())


def without_code_blocks(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def links_of(page):
    """The file and the anchor of each link or image that stays inside the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code_blocks(page))
    return [((page.parent / name if name else page).resolve(), anchor) for name, anchor in found]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", without_code_blocks(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_python_examples_print_what_the_manual_says():
    results = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 20 and results.failed == 0


def test_the_sample_replay_file_opens():
    page = (DOCS / "formats.md").read_text(encoding="utf-8")
    assert Replay.from_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).playthrough().outcome


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_images_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert not broken


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {target for target, _ in links_of(index)}
    assert not {page.resolve() for page in DOCS.glob("*.md") if page != index} - listed


def test_every_picture_is_on_a_page():
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert not {picture.resolve() for picture in (DOCS / "images").glob("[!.]*")} - shown


def test_the_readme_has_one_test_command_for_ci_to_run():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert len(re.findall(r"^python3 .*pytest$", readme, re.MULTILINE)) == 1
