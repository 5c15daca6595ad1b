#version 120

uniform vec4 p3d_ColorScale;

varying vec3 world_normal;
varying vec3 color;

const vec3 TO_SUN = vec3(0.45, 0.75, -0.48);
const vec3 SUNLIGHT = vec3(0.80, 0.72, 0.55);
const vec3 SKYLIGHT = vec3(0.44, 0.50, 0.62);
const vec3 BOUNCE = vec3(0.36, 0.33, 0.31);

void main() {
    vec3 normal = normalize(world_normal);
    vec3 light = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.y);
    light += SUNLIGHT * max(dot(normal, TO_SUN), 0.0);
    gl_FragColor = vec4(color * sqrt(light), 1.0) * p3d_ColorScale;
}
