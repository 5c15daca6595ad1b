"""`surefoot audit` and `surefoot limits`."""

import json
import signal

import pytest
from PIL import Image
from planted import box, floor_round, ground, lift, pit, write_level, yard

from surefoot.scenes.reach.explorer import Explorer
from surefoot.viewer.cli import main
from surefoot.viewer.ui.audit_map import COLORS, MOVING, NO_FLOOR, PAPER, TRAPPED


def test_a_trap_is_reported_mapped_and_replayed(tmp_path, capsys):
    level, out = str(write_level(tmp_path, pit(5))), tmp_path / "out"
    options = ["--goal", "-5,0,5", "--out", str(out), "--map", str(out / "map.png"), "--json"]
    assert main(["audit", level, "--seconds", "600", *options]) == 1
    report = json.loads(capsys.readouterr().out)
    (trap,), (goal,) = report["traps"], report["goals"]
    assert (report["complete"], report["reached_area"], report["falls"]) == (True, 144, [])
    assert goal == {"position": [-5, 0, 5], "reached": True, "recording": str(out / "goal-1.jsonl")}
    assert main(["replay", trap["recording"]]) == 0
    assert COLORS[TRAPPED] in {color for _, color in Image.open(out / "map.png").getcolors(9999)}


def test_the_map_tells_a_hole_from_a_pad_and_shows_a_lift_although_a_goal_is_far_off(tmp_path):
    pad = box((2, 4), (0, 0.1), (-1, 1), launch=[0, 3, 0])
    solids = floor_round((-4, -2), (-1, 1)) + pad + lift((-1, 1), (0, 0.2), (3, 5), to=(0, 1, 0))
    options = ["--goal", "5000,0,0", "--out", str(tmp_path), "--map", str(tmp_path / "map.png")]
    main(["audit", str(write_level(tmp_path, solids)), "--seconds", "600", *options])
    picture = Image.open(tmp_path / "map.png")

    def colors_at(x, z):
        """The floor is 12 m square, and fills about the 1,000 pixels inside a margin of 40."""
        left, top = (round(540 + part * 1000 / 12.5) - 20 for part in (x, -z))
        return {color for _, color in picture.crop((left, top, left + 40, top + 40)).getcolors()}

    assert (colors_at(-3, 0), colors_at(3, 0)) == ({PAPER}, {NO_FLOOR})
    assert MOVING in colors_at(1, 4) and MOVING not in colors_at(0, 4)


def test_a_clean_level_passes(tmp_path, capsys):
    assert main(["audit", str(write_level(tmp_path, yard() + ground()))]) == 0
    assert "traps: none found" in capsys.readouterr().out


def test_ctrl_c_reports_what_there_is(tmp_path, capsys, monkeypatch):
    advance = Explorer.advance

    def advance_and_press(explorer):
        advance(explorer)
        if len(explorer.places) > 100:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Explorer, "advance", advance_and_press)
    level = str(write_level(tmp_path, ground(20)))
    status = main(["audit", level, "--json", "--out", str(tmp_path)])
    report = json.loads(capsys.readouterr().out)
    assert status == (1 if report["falls"] else 0) and not report["traps"]
    assert not report["complete"] and report["reached_area"] > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("audit nowhere.toml", "nowhere.toml"),
        ("audit stairs --goal 1,2", "three numbers"),
        ("audit stairs --goal 1,nan,2", "three numbers"),
        ("audit stairs --seconds 0", "over 0"),
        ("audit stairs --seed 1.5", "whole number"),
        ("audit stairs --map map.txt", ".png"),
        ("audit stairs --map no/such/map.png", "does not exist"),
        ("audit stairs --out taken", "cannot be made"),
        ("limits --preset nobody", "nobody"),
    ],
)
def test_bad_input_gets_one_message(words, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    try:
        status = main(words.split())
    except SystemExit as end:
        status = end.code
    out, error = capsys.readouterr()
    assert (status, out, error.count("\n")) == (2, "", 1) and cause in error


def test_limits_as_json(capsys):
    assert main(["limits", "--preset", "realistic", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["slope"] == pytest.approx(40, abs=0.1)
