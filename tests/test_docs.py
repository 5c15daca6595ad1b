"""The manual's code runs, its links lead somewhere, and its generated pages are whole."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import api_page
import public_names
import pytest
import settings_page
from forked import exit_code_of

from surefoot.controller import Settings
from surefoot.scenes.tuning.jump_figures import jump_figures
from surefoot.scenes.tuning.presets import as_python

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIAL = ROOT / "docs/learn/tutorial.md"


def text_of(page):
    return page.read_text(encoding="utf-8")


def code_of(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.S | re.M)


def prose_of(page):
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.S | re.M)


def run(folder, code, *command, **variables):
    (folder / "example.py").write_text(code, encoding="utf-8")
    result = subprocess.run(
        [sys.executable, *command],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    if page != TUTORIAL  # Its blocks add up to one game, which is played below.
    for number, code in enumerate(code_of(page))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_example_runs(code, tmp_path):
    (tmp_path / "example.py").write_text(code, encoding="utf-8")
    assert exit_code_of(tmp_path / "example.py") == 0


@pytest.mark.parametrize(("steps", "player"), [(0, "jump_the_gap"), (None, "collect_the_coins")])
def test_the_tutorials_game_can_be_played(steps, player, tmp_path):
    first, *additions = code_of(TUTORIAL)
    game = first.replace("app.run()", "".join(additions[:steps]) + "app.run()")
    output = run(tmp_path, game, ROOT / "tests/support/play_example.py", "example.py", player)
    assert "played to the end" in output


def test_the_tutorials_tuning_gives_the_settings_and_the_jump_that_it_says():
    text, default = text_of(TUTORIAL), Settings()
    rows = re.findall(r"^\| `(\w+)` \| ([\d.]+) \| ([\d.]+) \|", text, re.M)
    assert [getattr(default, name) for name, _, _ in rows] == [float(old) for _, old, _ in rows]
    tuned = Settings(**{name: float(new) for name, _, new in rows})
    assert f"feel = {as_python(tuned)}\n" in text
    before, after = (jump_figures(settings).length for settings in (default, tuned))
    assert f"from {before:.2f} m to {after:.2f} m" in text


def test_the_architecture_page_lists_the_stages_of_the_tick():
    body = text_of(ROOT / "controller/tick.py").split("def _run_stages(")[1].split("@compiled")[0]
    calls = re.findall(r"(\w+)\(mover\b.*?(?:# (\d+))?$", body, re.M)
    helpers = ("set_filter", "pass_by", "may_turn")
    stages = [(number, name) for name, number in calls if name not in helpers]
    page = ROOT / "docs/learn/architecture.md"
    listed = re.findall(r"^(\d+)\. \[`(\w+)`\]\((.*?)\)", text_of(page), re.M)
    assert stages and [(number, name) for number, name, _ in listed] == stages
    for _, name, link in listed:
        assert f"\ndef {name}(" in text_of(page.parent / link)


def test_the_steps_for_adding_a_mode_give_a_mode_that_works(tmp_path):
    page, copy = ROOT / "docs/how-to/add-a-mode.md", tmp_path / "surefoot"
    for package in ("world", "controller"):
        shutil.copytree(ROOT / package, copy / package, ignore=lambda *_: ["__pycache__"])
    for diff in code_of(page, "diff"):
        header, *lines = diff.splitlines(keepends=True)
        path = copy / header.removeprefix("# ").strip()
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text_of(path).count(old) == 1, diff
        path.write_text(text_of(path).replace(old, new), encoding="utf-8")
    mode, trial = code_of(page, "py")  # As "python", they would be run on the unchanged controller.
    (copy / "controller/traversal/scale.py").write_text(mode, encoding="utf-8")
    run(tmp_path, trial, "example.py", NUMBA_DISABLE_JIT="1")


def test_the_diagrams_can_be_drawn_and_each_is_shown(tmp_path):
    shutil.copytree(ROOT / "docs/diagrams", tmp_path / "diagrams")
    run(tmp_path, "", "diagrams", NUMBA_DISABLE_JIT="1")
    drawn = {path.name for path in tmp_path.glob("images/how-it-works/*")}
    shown = re.findall(r"images/how-it-works/([^)]+)\)", "".join(map(text_of, PAGES)))
    assert drawn and drawn == set(shown)


def anchors_of(page):
    """As GitHub makes them from the headings. It numbers the repeats of one."""
    anchors = []
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M):
        anchor = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        numbered = (f"{anchor}-{count}" for count in range(1, len(anchors) + 1))
        anchors.append(next(each for each in (anchor, *numbered) if each not in anchors))
    return anchors


def broken_links(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    return [link for link in links if not leads_somewhere(link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_the_link_check_finds_missing_pages_and_anchors(tmp_path):
    good = ["a.md", "#one-two", "a.md#one-two-1", "#worldadd_box"]
    bad = ["b.md", "#three", "a.md#one-two-2", "#comment"]
    headings = "# One, two\n## One two\n## `World.add_box`\n```sh\n# comment\n```\n"
    (tmp_path / "a.md").write_text(headings + "".join(f"[link]({each})" for each in good + bad))
    assert broken_links(tmp_path / "a.md") == bad


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in text_of(PAGES[0])] == []


@pytest.mark.parametrize("module", [api_page, settings_page], ids=lambda module: module.PATH.name)
def test_a_generated_page_is_current(module):
    assert text_of(module.PATH) == module.page(), "run `python docs/generate`"


def test_the_api_page_shows_which_arguments_are_keywords():
    page = api_page.page()
    assert re.search(r"Character\(\s*world: World,\s+settings: [^,]+,\s+\*,\s+position: ", page)
    assert re.search(r"def add_height_field\(\s*heights: [^,]+,\s+\*,\s+spacing: ", page)


def test_every_public_name_has_a_docstring():
    items = [item for item in public_names.everything() if not public_names.is_setting(item)]
    assert [item.path for item in items if not item.docstring] == []


def test_every_type_that_a_public_name_returns_is_exported():
    hidden = [
        f"{item.path} gives {kind.name}"
        for item in public_names.everything()
        if not item.is_class
        for kind in public_names.unexported_types(public_names.result_type(item.annotation))
    ]
    assert hidden == []
