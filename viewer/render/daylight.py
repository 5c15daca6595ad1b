"""The sun, its shadows, the sky, and the greybox material that they light."""

import math
import re
from collections.abc import Callable
from functools import cache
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
    OmniBoundingVolume,
    OrthographicLens,
    SamplerState,
    Shader,
    Texture,
    WindowProperties,
)

from ...scenes.format.colors import Color
from ...world import Vec3
from ...world.math.vec3 import UP, ZERO
from ..errors import GraphicsError
from .meshes import capsule, mesh_node

# Hide a node from this mask, and it casts no shadow.
SHADOW_CASTERS = BitMask32.bit(1)
HAZE = (0.83, 0.89, 0.95)
FOG_DENSITY = 0.0035  # per metre
SLOPE_TINTS = (0.85, 0.85)  # how much of a walkable and of a steep slope's colour is the tint

_TO_SUN = LVector3(0.66, 0.66, -0.36).normalized()
_SOFTWARE_RENDERERS = "llvmpipe|softpipe|Software|Basic Render"
_OWN_VERTICES = "vertex shader"  # the key of a node's tag
_SHADOW_TEXELS = 2048
_MAX_CULLED_SPAN = 1000.0  # metres
_REBASE_DISTANCE = 2048.0  # metres from the origin, where single precision is good to 0.2 mm
_CLIP_TO_TEXTURE = Mat4.scaleMat(0.5) * Mat4.translateMat(0.5, 0.5, 0.5)


@cache
def load_shader(name: str, fragment_name: str | None = None, define: str | None = None) -> Shader:
    folder = Path(__file__).parent / "glsl"
    vertex = (folder / f"{name}.vert").read_text("utf-8")
    fragment = (folder / f"{fragment_name or name}.frag").read_text("utf-8")
    if define:  # It must come after the line with the version.
        fragment = fragment.replace("\n", f"\n#define {define}\n", 1)
    return Shader.make(Shader.SL_GLSL, vertex, fragment)


class Daylight:
    """Lights the meshes under `root` and `near`. One serves every scene.

    Graphics cards work in single precision, which is coarse far from zero. So everything is drawn
    relative to `origin`, which jumps to stay near the eye. What is under `near` is placed at
    `local(point)`, exactly. What is under `root` is placed in the world, and is rounded.
    """

    def __init__(self, app: Any) -> None:
        self.origin = ZERO
        self.has_instancing: bool = app.win.getGsg().getSupportsGeometryInstancing()
        self.near: NodePath = app.render.attachNewNode("daylight")
        self.root: NodePath = self.near.attachNewNode("world")
        self.near.setShader(load_shader("greybox"))
        # Without a graphics card, smooth edges cost too much of the frame rate.
        if not re.search(_SOFTWARE_RENDERERS, app.win.getGsg().getDriverRenderer()):
            self.near.setAntialias(AntialiasAttrib.M_multisample)
        self.near.setShaderInputs(
            to_sun=_TO_SUN,
            haze=HAZE,
            flow=(0.0, 0.0, 0.0, 0.0),
            plain=0.0,
            slope_tints=SLOPE_TINTS,
            fog_density=FOG_DENSITY,
            scene_time=0.0,
            shadow_texel=1.0 / _SHADOW_TEXELS,
        )
        self._lens = OrthographicLens()
        self._sun = self._make_sun(app)
        self._sky = self._make_sky()
        self.set_max_slope(50.0)
        self.set_contact_shadow(ZERO, 1.0, 0.0)
        self.set_murk((0.0, 0.0, 0.0), 0.0, ZERO, ZERO)
        self.on_origin_moved: Callable[[], None] = lambda: None
        self.follow(ZERO, ZERO, 1.0)
        self._sky.hide()  # Until there is an eye to follow: a loading screen may come first.

    def local(self, point: Vec3) -> tuple[float, float, float]:
        """Where to put the camera, or something under `near`, for it to be at a point."""
        return point[0] - self.origin.x, point[1] - self.origin.y, point[2] - self.origin.z

    def set_max_slope(self, degrees: float) -> None:
        # The allowance keeps a face of exactly that slope from speckling in single precision.
        self.near.setShaderInput("walkable_normal_y", math.cos(math.radians(degrees)) - 1e-5)

    def set_contact_shadow(
        self, centre: Vec3, radius: float, strength: float, up: Vec3 = UP
    ) -> None:
        """Darken the floor round a point on it. `strength` is from 0 to 1."""
        self.near.setShaderInputs(contact=(*self.local(centre), radius), contact_up=up * strength)

    def set_murk(self, color: Color, density: float, surface: Vec3, up: Vec3) -> None:
        """Fog all that is under the water's surface. With a `density` of 0 the eye is in air."""
        height = Vec3(*self.local(surface)).dot(up)
        self.near.setShaderInputs(murk=(*color, density), water_surface=(*up, height))

    def move_vertices_with(self, node: NodePath, vertex_shader: str) -> None:
        """Give a node its own vertex shader, which its shadow must use too."""
        node.setShader(load_shader(vertex_shader, "greybox"))
        node.setTag(_OWN_VERTICES, vertex_shader)
        state = NodePath("depth only")
        state.setShader(load_shader(vertex_shader, "depth"), 200)
        self._sun.node().setTagState(vertex_shader, state.getState())

    def follow(self, eye: Vec3, focus: Vec3, span: float) -> None:
        """Draw for a camera at `eye`, with shadows over `span` metres round `focus`."""
        if max(map(abs, self.local(eye))) > _REBASE_DISTANCE:
            self.origin = Vec3(*(round(part / _REBASE_DISTANCE) * _REBASE_DISTANCE for part in eye))
            self.root.setPos(*-self.origin)
            self.on_origin_moved()
        self._sky.show()
        self._sky.setPos(*self.local(eye))
        self._lens.setFilmSize(span, span)
        self._lens.setNearFar(-2 * span, 2 * span)
        if span > _MAX_CULLED_SPAN:  # Panda3D takes such a lens for singular, and culls too much.
            self._sun.node().setCullBounds(OmniBoundingVolume())
        # Moving by whole texels keeps the shadows' edges from crawling.
        texel = span / _SHADOW_TEXELS
        turn = self._sun.getQuat()
        seen_from_sun = turn.conjugate().xform(LVector3(*self.local(focus)))
        self._sun.setPos(turn.xform(LVector3(*(round(x / texel) * texel for x in seen_from_sun))))
        to_shadow = self.near.getMat(self._sun) * self._lens.getProjectionMat() * _CLIP_TO_TEXTURE
        self.near.setShaderInputs(
            eye=self.local(eye), world_to_shadow=to_shadow, shadow_lift=2 * texel
        )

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
        self.near.setShaderInput("shadow_map", depths)

        state = NodePath("depth only")
        state.setShader(load_shader("depth"), 100)
        camera = Camera("sun", self._lens)
        camera.setInitialState(state.getState())
        camera.setCameraMask(SHADOW_CASTERS)
        camera.setTagStateKey(_OWN_VERTICES)
        camera.setScene(self.near)
        sun = self.near.attachNewNode(camera)
        sun.lookAt(*-_TO_SUN)
        buffer.makeDisplayRegion().setCamera(sun)
        return sun

    def _make_sky(self) -> NodePath:
        sky = mesh_node(self.near, "sky", [capsule((0, 0, 0), (0, 0, 0), 10.0, HAZE)])
        sky.setShader(load_shader("sky"))
        sky.node().setBounds(OmniBoundingVolume())  # It shows even inside the near plane.
        sky.node().setFinal(True)
        sky.setBin("opaque", 0)
        sky.setDepthWrite(False)
        sky.hide(SHADOW_CASTERS)
        return sky
