#version 120

uniform vec4 glow;

varying vec3 own_normal;
varying vec4 surface;  // a is the height over the lowest point

void main() {
    float upright = step(abs(normalize(own_normal).y), 0.9);
    float fading = max(1.0 - surface.a / 0.55, 0.0);
    gl_FragColor = vec4(glow.rgb, glow.a * upright * fading * fading);
}
