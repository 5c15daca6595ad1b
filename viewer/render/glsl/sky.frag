#version 120

uniform vec3 to_sun;
uniform vec3 haze;
varying vec3 direction;

const vec3 ZENITH = vec3(0.25, 0.49, 0.86);
const vec3 DEPTHS = vec3(0.40, 0.56, 0.74);
const vec3 GLOW = vec3(1.0, 0.95, 0.82);

void main() {
    vec3 ray = normalize(direction);
    vec3 color = mix(ray.y > 0.0 ? ZENITH : DEPTHS, haze, exp(-3.2 * abs(ray.y)));
    float off_sun = length(ray - to_sun);
    float glow = 0.7 * exp(-5.0 * off_sun) + 1.0 - smoothstep(0.028, 0.034, off_sun);
    gl_FragColor = vec4(mix(color, GLOW, min(glow, 1.0)), 1.0);
}
