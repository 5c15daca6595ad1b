"""Writes a skinned glTF model whose pose tells which clip plays, how far on, and how strongly.

Clip number n holds joint `weight<n>` one metre up, and raises joint `time<n>` by a metre a second.
Every other clip holds both at zero. So in a blend, the first's height is the clip's weight. Each
clip lasts a second.
"""

import base64
import json

import numpy as np

FPS = 30
NOSE = (0, 1.5, 1)  # glTF models face +Z.


def write_skinned_model(path, names):
    blob, views, accessors = bytearray(), [], []

    def accessor(values, kind, dtype="<f4"):
        values = np.asarray(values, dtype)
        views.append({"buffer": 0, "byteOffset": len(blob), "byteLength": values.nbytes})
        blob.extend(values.tobytes())
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "componentType": 5126 if dtype == "<f4" else 5123,
                "count": len(values),
                "type": kind,
                "min": np.atleast_1d(values.min(axis=0)).tolist(),
                "max": np.atleast_1d(values.max(axis=0)).tolist(),
            }
        )
        return len(accessors) - 1

    gauges = [f"{kind}{index}" for index in range(len(names)) for kind in ("weight", "time")]
    nodes = [
        {"name": "Armature", "children": [1, 2]},
        {"name": "body", "mesh": 0, "skin": 0},
        {"name": "hips", "children": list(range(3, 4 + len(gauges)))},
        {"name": "nose", "translation": NOSE},
        *({"name": name} for name in gauges),
    ]
    joints = list(range(2, len(nodes)))
    binds = np.tile(np.eye(4), (len(joints), 1, 1))
    binds[1, 3, :3] = np.negative(NOSE)
    attributes = {
        "POSITION": accessor([(-0.3, 0, 0), (0.3, 0, 0), NOSE], "VEC3"),
        "JOINTS_0": accessor([(0, 0, 0, 0), (0, 0, 0, 0), (1, 0, 0, 0)], "VEC4", "<u2"),
        "WEIGHTS_0": accessor([(1, 0, 0, 0)] * 3, "VEC4"),
    }
    # A key on each side of each frame, so that it does not matter how the loader interpolates.
    times = np.arange(FPS).repeat(2) / FPS
    keys = accessor(np.maximum(times + np.tile((-0.25, 0.25), FPS) / FPS, 0), "SCALAR")
    held, rising = (accessor(np.outer(y, (0, 1, 0)), "VEC3") for y in (times * 0 + 1, times))
    animations = [
        {
            "name": name,
            "samplers": [{"input": keys, "output": held}, {"input": keys, "output": rising}],
            "channels": [
                {"sampler": each, "target": {"node": 4 + 2 * index + each, "path": "translation"}}
                for each in (0, 1)
            ],
        }
        for index, name in enumerate(names)
    ]
    skin = {"joints": joints, "inverseBindMatrices": accessor(binds.reshape(-1, 16), "MAT4")}
    uri = "data:application/octet-stream;base64," + base64.b64encode(blob).decode()
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": attributes}]}],
        "skins": [skin],
        "animations": animations,
        "buffers": [{"uri": uri, "byteLength": len(blob)}],
        "bufferViews": views,
        "accessors": accessors,
    }
    path.write_text(json.dumps(document), encoding="utf-8")


def joint_position(model, name):
    """In the frame of the skeleton's node, which is returned too."""
    skeleton = model.find("**/+Character")
    skeleton.node().update()
    return skeleton, skeleton.node().findJoint(name).getTransform().getRow3(3)


def read_clips(model, names):
    """Each clip that has a share of the pose: its weight, and the seconds into it."""
    heights = [
        [joint_position(model, f"{kind}{index}")[1].y for kind in ("weight", "time")]
        for index in range(len(names))
    ]
    pairs = zip(names, heights, strict=True)
    return {name: (weight, time / weight) for name, (weight, time) in pairs if weight > 1e-6}
