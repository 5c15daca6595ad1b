"""What Ursina and Panda3D open by name as they run. PyInstaller has no hooks for the two."""

from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

# Panda3D's plug-ins for OpenGL, sound and .egg files. Its tools and other renderers stay out.
_PLUG_INS = ["pandagl", "p3windisplay", "p3openal_audio", "pandaegg", "p3ptloader"]
# It looks for them, and for its configuration, beside this library.
_LIBRARIES = [*_PLUG_INS, "p3dtool"]

binaries = collect_dynamic_libs("panda3d", search_patterns=[f"lib{name}.*" for name in _LIBRARIES])
datas = [
    *collect_data_files("panda3d", includes=["etc"]),
    *collect_data_files("ursina"),
    (str(Path(__file__).parents[1] / "viewer/render/glsl"), "surefoot/viewer/render/glsl"),
]
