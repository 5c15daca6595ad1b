import os
import subprocess
import sys

import pytest

MAIN = """
import helper
from surefoot.world.jit.compiling import entry

@entry
def answer(start: float) -> float:
    return helper.more(start)

print(answer.run(1))
"""
HELPER = (
    "from surefoot.world.jit.compiling import compiled\n@compiled\ndef more(x): return x + {}\n"
)

WALK = """
from surefoot.controller import Character, Intent
from surefoot.world import World
world = World()
world.add_box((0, -0.5, 0), (9, 1, 9))
world.add_stairs((0, 0, 1), steps=3, rise=0.3, run=0.3, width=2)
world.add_box((0, 1.4, 3), (2, 2.8, 2))
hero = Character(world)
for tick in range(60):
    hero.step(Intent(move=(0, 1), jump=tick > 20), 1 / 30)
    print(*(f"{part:.6f}" for part in hero.position), hero.mode)
"""


def run(*arguments, **environment):
    environment = os.environ | environment | {"PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)


def test_the_cache_notices_a_changed_helper_in_another_file(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    for step in (1, 2):
        (tmp_path / "helper.py").write_text(HELPER.format(step))
        assert float(run(tmp_path / "main.py", NUMBA_CACHE_DIR=str(tmp_path / "cache"))) == 1 + step
    assert list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize(("main", "helper"), [("game", "game/far"), ("game/near", "game/far")])
def test_the_cache_notices_a_changed_helper_in_another_folder(main, helper, tmp_path):
    for folder in ("game", main, helper):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "__init__.py").touch()
    (tmp_path / main / "main.py").write_text(MAIN.replace("import", "from game.far import", 1))
    places = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}
    for step in (1, 2):
        (tmp_path / helper / "helper.py").write_text(HELPER.format(step))
        assert float(run(tmp_path / main / "main.py", **places)) == 1 + step


def test_it_runs_with_nowhere_to_keep_a_cache(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    (tmp_path / "helper.py").write_text(HELPER.format(1))
    assert float(run(tmp_path / "main.py", NUMBA_CACHE_DIR=str(tmp_path / "main.py/cache"))) == 2
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_tick_is_the_same_as_plain_python():
    plain = run("-c", WALK, NUMBA_DISABLE_JIT="1")
    assert "mantling" in plain
    assert plain == run("-c", WALK)


def test_a_helper_can_print_when_compiled_and_when_loaded(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    (tmp_path / "helper.py").write_text(
        HELPER.format("1").replace("return", "print('x', x); return")
    )
    for _ in range(2):
        printed = run(tmp_path / "main.py", NUMBA_CACHE_DIR=str(tmp_path / "cache"))
        assert printed.split() == ["x", "1.0", "2.0"]
