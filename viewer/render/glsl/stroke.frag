#version 120

uniform float rim;
uniform float opacity;

varying vec4 color;
varying vec4 place;

void main() {
    float away = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y));
    float cover = clamp(place.w + rim - away + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(rim > 0.0 ? vec3(0.04, 0.06, 0.1) : color.rgb, color.a * cover * opacity);
}
