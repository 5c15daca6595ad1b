"""The sun, its shadows, the sky, and the greybox material that they light."""

import math
import re
from pathlib import Path
from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    BitMask32,
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LVector3,
    Mat4,
    NodePath,
    OrthographicLens,
    SamplerState,
    Shader,
    Texture,
    WindowProperties,
)

from ..world import Vec3
from .errors import GraphicsError
from .meshes import capsule, mesh_node

# Hide a node from this mask, and it casts no shadow.
SHADOW_CASTERS = BitMask32.bit(1)
HAZE = (0.83, 0.89, 0.95)

_TO_SUN = LVector3(0.66, 0.66, -0.36).normalized()
_SOFTWARE_RENDERERS = "llvmpipe|softpipe|Software|Basic Render"
_SHADOW_TEXELS = 2048
_SHADOW_SPAN = 64.0  # metres
_CLIP_TO_TEXTURE = Mat4.scaleMat(0.5) * Mat4.translateMat(0.5, 0.5, 0.5)


def _shader(name: str) -> Shader:
    folder = Path(__file__).parent / "glsl"
    vertex, fragment = ((folder / f"{name}.{kind}").read_text("utf-8") for kind in ("vert", "frag"))
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


class Daylight:
    """Lights the meshes under `root`. One serves every scene."""

    def __init__(self, app: Any) -> None:
        self.root: NodePath = app.render.attachNewNode("daylight")
        self.root.setShader(_shader("greybox"))
        # Without a graphics card, smooth edges cost too much of the frame rate.
        if not re.search(_SOFTWARE_RENDERERS, app.win.getGsg().getDriverRenderer()):
            self.root.setAntialias(AntialiasAttrib.M_multisample)
        self.root.setShaderInputs(
            to_sun=_TO_SUN,
            haze=HAZE,
            flow=(0.0, 0.0, 0.0, 0.0),
            plain=0.0,
            scene_time=0.0,
            shadow_texel=1.0 / _SHADOW_TEXELS,
        )
        self._lens = OrthographicLens()
        self._sun = self._make_sun(app)
        self._sky = self._make_sky()
        self.set_max_slope(50.0)
        self.follow(Vec3(0.0, 0.0, 0.0), Vec3(0.0, 0.0, 0.0))

    def set_max_slope(self, degrees: float) -> None:
        # The allowance keeps a face of exactly that slope from speckling in single precision.
        self.root.setShaderInput("walkable_normal_y", math.cos(math.radians(degrees)) - 1e-5)

    def follow(self, eye: Vec3, focus: Vec3, span: float = _SHADOW_SPAN) -> None:
        """Draw for a camera at `eye`, with shadows over `span` metres round `focus`."""
        self._sky.setPos(*eye)
        self._lens.setFilmSize(span, span)
        self._lens.setNearFar(-2 * span, 2 * span)
        # Moving by whole texels keeps the shadows' edges from crawling.
        texel = span / _SHADOW_TEXELS
        turn = self._sun.getQuat()
        seen_from_sun = turn.conjugate().xform(LVector3(*focus))
        self._sun.setPos(turn.xform(LVector3(*(round(x / texel) * texel for x in seen_from_sun))))
        to_shadow = self.root.getMat(self._sun) * self._lens.getProjectionMat() * _CLIP_TO_TEXTURE
        self.root.setShaderInputs(eye=LVector3(*eye), world_to_shadow=to_shadow)

    def _make_sun(self, app: Any) -> NodePath:
        depth_only = FrameBufferProperties()
        depth_only.setDepthBits(24)
        buffer = app.graphicsEngine.makeOutput(
            app.pipe,
            "shadows",
            -10,
            depth_only,
            WindowProperties.size(_SHADOW_TEXELS, _SHADOW_TEXELS),
            GraphicsPipe.BF_refuse_window,
            app.win.getGsg(),
            app.win,
        )
        if buffer is None:
            raise GraphicsError("cannot render: this graphics driver has no off-screen buffers")
        depths = Texture("shadows")
        buffer.addRenderTexture(depths, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
        buffer.setClearColorActive(False)
        buffer.setClearDepthActive(True)
        depths.setMinfilter(SamplerState.FT_shadow)
        depths.setMagfilter(SamplerState.FT_shadow)
        depths.setWrapU(SamplerState.WM_clamp)
        depths.setWrapV(SamplerState.WM_clamp)
        self.root.setShaderInput("shadow_map", depths)

        state = NodePath("depth only")
        state.setShader(_shader("depth"), 100)
        camera = Camera("sun", self._lens)
        camera.setInitialState(state.getState())
        camera.setCameraMask(SHADOW_CASTERS)
        camera.setScene(self.root)
        sun = self.root.attachNewNode(camera)
        sun.lookAt(*-_TO_SUN)
        buffer.makeDisplayRegion().setCamera(sun)
        return sun

    def _make_sky(self) -> NodePath:
        sky = mesh_node("sky", [capsule((0, 0, 0), (0, 0, 0), 10.0, HAZE)])
        sky.reparentTo(self.root)
        sky.setShader(_shader("sky"))
        sky.setBin("opaque", 0)
        sky.setDepthWrite(False)
        sky.hide(SHADOW_CASTERS)
        return sky
