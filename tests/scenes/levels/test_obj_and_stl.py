import numpy as np
import pytest
from level_files import LOPSIDED, normals, obj_text, save, stl_binary, triangles_of

from surefoot.scenes.levels.level import Dropped
from surefoot.scenes.levels.readers import lines

CORNERS = "v 0 0 0\nv 4 0 0\nv 0 0 4\n"
U = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
DART = [(0, 0), (2, 1), (4, 0), (2, 3)]
SQUARE_WITH_MIDPOINT = [(0, 0), (1, 0), (2, 0), (2, 2), (0, 2)]


@pytest.mark.parametrize(("outline", "area"), [(U, 7), (DART, 4), (SQUARE_WITH_MIDPOINT, 4)])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("plane", ["v {} {} 0\n", "v {} 0 {}\n", "v 0 {} {}\n"])
def test_polygons_keep_their_area_and_winding(read, outline, area, way, plane):
    text = "".join(plane.format(*point) for point in outline)
    facing = normals(read("a.obj", text + f"f {' '.join(['1', '2', '4'][::way])}\n"))[0]
    for start in range(len(outline)):
        ring = np.roll(np.arange(len(outline)) + 1, start)[::way]
        level = read("a.obj", f"{text}f {' '.join(map(str, ring))}\n")
        signed = normals(level) @ (facing / np.linalg.norm(facing))
        assert signed.min() > 0 and signed.sum() == pytest.approx(area)


@pytest.mark.parametrize("block_bytes", [1, 20, 1 << 20])
def test_negative_indices_lines_points_and_comments(read, monkeypatch, block_bytes):
    monkeypatch.setattr(lines, "BLOCK_BYTES", block_bytes)
    text = (
        f"# from C:\\\no a\n{CORNERS}vn 0 1 0\nf -3//1 -2//1 -1//1 # top\nl 1 2 3\n"
        "o b\n  v 0 1 0 1\nv 4. +1 0\nv 0 1e0 4\np 1\nf -3/1 \\\n -2/1 -1/1\n"
    )
    level = read("a.obj", text)
    assert triangles_of(level)[..., 1].tolist() == [[0, 0, 0], [1, 1, 1]]
    assert (level.dropped, level.warnings) == (Dropped(lines=2, points=1), ())
    with pytest.raises(ValueError, match="line 16: there is no vertex 9"):
        read("a.obj", text + "f 1 2 9\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("v 1,5 0 0", "with a point"), ("v 1 2", "3 numbers"), ("f 0 1 2", "no vertex 0")],
)
def test_a_bad_line_is_named(read, line, cause):
    with pytest.raises(ValueError, match=f"a.obj: line 4: .*{cause}"):
        read("a.obj", f"{CORNERS}{line}\nf 1 2 3\n")


def test_material_colours(read, tmp_path):
    mtl = "newmtl Béton #1\nKd 1 0 0\nmap_Kd gone.png\nnewmtl Béton #2\nKd 0 0 1\n"
    library = save(tmp_path / "MY COLOURS.MTL", mtl.encode("cp1252"))
    faces = (f"{CORNERS.replace('4', n)}usemtl Béton #{n}\nf -3 -2 -1\n" for n in "123")
    named = []
    level = read(
        "a.obj", "mtllib C:\\Users\\me\\my colours.mtl\n" + "".join(faces), other_files=named
    )
    assert level.colors[:, 0].tolist() == [[255, 0, 0], [0, 0, 255], [209, 209, 209]]
    assert named[0].samefile(library)
    assert "gone.png" in level.warnings[0] and "Béton #3" in level.warnings[1]


def test_a_missing_library_is_a_warning_and_is_watched(read, tmp_path):
    named = []
    level = read("a.obj", "mtllib gone.mtl\nusemtl red\n" + obj_text(LOPSIDED), other_files=named)
    assert len(level.warnings) == 1 and tmp_path / "gone.mtl" in named


def test_vertex_colours_stay_with_their_corners(read):
    level = read("a.obj", "v -4 0 0 1 0 0\nv 0 4 0 0 1 0\nv 0 0 4 0 0 1\nf 1 2 3\n")
    assert np.array_equal(level.colors / 255, triangles_of(level) / 4)


def test_stl_colours(read):
    assert (read("a.stl", stl_binary(LOPSIDED, 0x8000 | 31 << 10)).colors == (255, 0, 0)).all()


@pytest.mark.parametrize("padding", [b"\0" * 50, b"\0" * 4096, b" " * 228, b"\x1a" * 100 + b"\r\n"])
def test_a_padded_binary_stl_reads_as_a_clean_one(read, padding):
    level, clean = (read("a.stl", stl_binary(LOPSIDED) + each) for each in (padding, b""))
    assert np.array_equal(triangles_of(level), triangles_of(clean)) and level.warnings == ()


def test_a_note_after_a_binary_stl_is_a_warning_and_uncounted_triangles_are_an_error(read):
    level = read("a.stl", stl_binary(LOPSIDED) + b"made by me" * 10)
    assert len(level.faces) == 4 and "the rest is ignored" in level.warnings[0]
    with pytest.raises(ValueError, match="damaged"):
        read("a.stl", stl_binary(LOPSIDED[:2]) + stl_binary(LOPSIDED[2:])[84:])


@pytest.mark.parametrize("end", ["v 9 9 9\nf 1 2 3", "f 1 2 3\nv 9 9 9"])
def test_unused_vertices_and_no_last_line_end(read, end):
    level = read("a.obj", CORNERS + end)
    assert triangles_of(level).tolist() == [[[0, 0, 4], [-4, 0, 0], [0, 0, 0]]]
    assert all("cut off" in warning for warning in level.warnings)
