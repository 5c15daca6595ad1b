import pytest

from surefoot.world.inputs.spelling import did_you_mean

OPTIONS = ["position", "size", "color", "fan", "walk_speed", "My Preset"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("sise", "size"),
        ("colour", "color"),
        ("fun", "fan"),
        ("WalkSpeed", "walk_speed"),
        ("my_preset", "My Preset"),
    ],
)
def test_a_near_word_is_offered(word, meant):
    assert did_you_mean(word, OPTIONS) == f'; did you mean "{meant}"?'


@pytest.mark.parametrize("word", ["friction", "scale", "banana", "x", "", "size" * 9])
def test_a_far_word_is_not(word):
    assert did_you_mean(word, OPTIONS) == ""
