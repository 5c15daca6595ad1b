"""Short files and pages of numbers are the ones that a guess from the text's look gets wrong."""

import pytest

from surefoot.world.inputs.text import read_text

TEXTS = [
    "format = 1\n# é\n\n",
    "newmtl – €5\nKd 1 0 0\n",  # noqa: RUF001
    "# „groß“\nformat = 1",
    "# Béton\n" + "v 1.0E+00 +1. -.5\n" * 300,
    "# " + "*" * 40 + "\n" + "v 0. 0. 0.\n" * 4,
    "# coding: latin-1, said nobody in Köln\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_reads_back_as_it_was_saved(tmp_path, encoding):
    for text in TEXTS:
        for line_end in ("\n", "\r\n", "\r"):
            (tmp_path / "a").write_bytes(text.replace("\n", line_end).encode(encoding))
            assert read_text(tmp_path / "a", 1_000_000) == text


def test_a_comment_in_another_code_page_leaves_the_rest_readable(tmp_path):
    (tmp_path / "a").write_bytes("# 床、壁\nv 1 2 3\n".encode("shift_jis"))
    assert read_text(tmp_path / "a", 1000).endswith("\nv 1 2 3\n")
