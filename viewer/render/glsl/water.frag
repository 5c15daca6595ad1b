#version 120

uniform vec3 haze;
uniform float fog_density;
uniform float scene_time;
uniform vec4 murk;       // the colour of the water that the eye is in; a is its density, or 0
uniform vec3 half_size;  // of the bounding box, round the origin
uniform vec3 current;

varying vec3 own_position;
varying vec3 own_normal;
varying vec3 own_eye;
varying vec3 own_sun;
varying vec3 tint;

const vec3 ZENITH = vec3(0.36, 0.58, 0.90);
const float CLOUDING = 0.3;  // per metre of water behind the skin

// A face's two coordinates: those of the side of the box that it is most like.
vec2 flat_on(vec3 side, vec3 vector) {
    return side.y * vector.xz + side.x * vector.zy + side.z * vector.xy;
}

// The slope of some crossing waves, each bent by the one before.
vec2 ripples(vec2 at, float time) {
    float long_wave = cos(dot(at, vec2(1.7, 0.9)) + 1.3 * time);
    float cross_wave = cos(dot(at, vec2(-1.3, 2.6)) + 1.7 * time + 1.2 * long_wave);
    float chop = cos(dot(at, vec2(4.9, -2.8)) + 2.3 * time + 1.5 * cross_wave);
    float fine = cos(dot(at, vec2(3.1, 8.3)) - 2.9 * time + 1.4 * chop);
    return long_wave * vec2(0.5, 0.3) + cross_wave * vec2(-0.25, 0.5)
         + chop * vec2(0.4, -0.25) + fine * vec2(0.12, 0.3);
}

// Streaks of foam, which are drawn out along the current. `at` drifts with it.
float streaks(vec2 at, vec2 flow, float wobble, float pixel) {
    float speed = length(flow);
    vec2 along = flow / max(speed, 1e-4);
    vec2 cell = vec2(dot(at, along) / 2.6, (at.x * along.y - at.y * along.x + 0.05 * wobble) / 0.55);
    cell.x += 7.0 * fract(sin(floor(cell.y) * 12.99) * 437.6);
    float chance = fract(sin(dot(floor(cell), vec2(3.71, 9.13))) * 175.3);
    vec2 off = fract(cell) - 0.5;
    float width = 0.075 * (1.0 - 16.0 * off.x * off.x);
    float soft = 0.03 + 2.0 * pixel;
    return step(chance, 0.5) * min(speed, 1.0) * clamp((width - abs(off.y)) / soft, 0.0, 1.0);
}

void main() {
    vec3 normal = normalize(own_normal), ray = own_position - own_eye;
    float away = length(ray);
    ray /= away;
    vec3 lean = abs(normal);
    vec3 side = lean.y >= max(lean.x, lean.z) ? vec3(0, 1, 0)
              : lean.x >= lean.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
    vec2 flow = flat_on(side, current), at = flat_on(side, own_position) - flow * scene_time;
    float pixel = length(fwidth(at));
    bool is_inner_side = dot(normal, ray) > 0.0;
    if (is_inner_side != (murk.a > 0.0)) discard;
    if (is_inner_side) normal = -normal;

    vec2 slope = ripples(at, scene_time) / (1.0 + 6.0 * pixel);  // Far ripples would shimmer.
    vec3 tilt = side.y * vec3(slope.x, 0, slope.y) + side.x * vec3(0, slope.yx) + side.z * vec3(slope, 0);
    vec3 rippled = normalize(normal + 0.085 * tilt);
    float facing = clamp(-dot(rippled, ray), 0.0, 1.0);
    float foam = streaks(at, flow, slope.x + slope.y, pixel);

    vec4 color;
    if (is_inner_side) {
        // The sky shows through overhead. Further off, the surface mirrors the depths.
        float window = smoothstep(0.35, 0.75, facing + 0.06 * slope.x);
        color = vec4(mix(1.25 * murk.rgb, vec3(0.75, 0.93, 1.0), window), mix(0.9, 0.35, window));
        color.rgb += 0.06 * (slope.x + slope.y) + 0.35 * foam;
        color = mix(color, vec4(murk.rgb, 1.0), 1.0 - exp(-murk.a * away));
    } else {
        vec3 to_walls = (half_size - own_position * sign(ray)) / max(abs(ray), 1e-5);
        float through = max(min(to_walls.x, min(to_walls.y, to_walls.z)), 0.0);
        float depth = 1.0 - exp(-CLOUDING * through);
        vec3 body = mix(mix(tint, vec3(0.45, 0.92, 0.88), 0.45), 0.8 * tint, depth);
        color = vec4(body * (1.0 + 0.07 * (slope.x - slope.y)), 0.28 + 0.52 * depth);

        vec3 mirrored = reflect(ray, rippled);
        vec3 sky = mix(ZENITH, haze, exp(-3.2 * abs(dot(mirrored, normal))));
        color = mix(color, vec4(sky, 1.0), 0.03 + 0.75 * pow(1.0 - facing, 4.0));
        float glint = smoothstep(0.992, 0.998, dot(mirrored, own_sun));
        // Foam also gathers at the rim.
        vec2 to_rim = flat_on(side, half_size) - abs(flat_on(side, own_position));
        float rim = 1.0 - smoothstep(0.02, 0.16 + 0.06 * slope.x, min(to_rim.x, to_rim.y));
        color = mix(color, vec4(1.0), max(0.8 * glint, max(0.7 * foam, 0.5 * rim)));
        color.rgb = mix(color.rgb, haze, 0.85 * (1.0 - exp(-fog_density * away)));
    }
    gl_FragColor = color;
}
