#version 120

// One of RUNGS, ICE, GRATING and GLOBE may be defined, for a solid with that finish.

uniform vec3 eye;
uniform vec3 to_sun;
uniform vec3 haze;
uniform float walkable_normal_y;  // cos(max_slope)
uniform float scene_time;
uniform vec4 flow;                // a conveyor's velocity; w is 1 on a jump pad
uniform float plain;              // 1 for things that are not level geometry: no grid, no tint
uniform vec2 slope_tints;         // how strongly walkable and steep slopes are tinted
uniform float fog_density;
uniform float shadow_lift;        // metres off the surface, so that it does not shadow itself
uniform sampler2DShadow shadow_map;
uniform mat4 world_to_shadow;
uniform float shadow_texel;       // as a share of the map
uniform vec4 contact;             // the centre and the radius of the shadow under the figure
uniform vec3 contact_up;          // the figure's up, as long as that shadow is strong
uniform vec4 murk;                // the colour of the water that the eye is in; a is its density, or 0
uniform vec4 water_surface;       // that water's top, as a plane

#ifdef GLOBE
uniform float globe_squares;      // from the middle of one of its six grids to the edge
#endif

varying vec3 own_position;
varying vec3 own_normal;
varying vec3 world_position;
varying vec3 world_normal;
varying vec4 surface;
varying vec3 edge_distances;

const vec3 WALKABLE = vec3(0.36, 0.78, 0.55);
const vec3 TOO_STEEP = vec3(0.92, 0.38, 0.34);
const vec3 SUNLIGHT = vec3(0.98, 0.86, 0.62);
const vec3 SKYLIGHT = vec3(0.30, 0.39, 0.54);
const vec3 BOUNCE = vec3(0.40, 0.37, 0.34);
const float LEVEL = 0.9997;  // normal.y within about 1.4 degrees of a floor
const float UPRIGHT = 0.02;  // and of a wall

// Lines that keep their width in metres, and fade before they get thin enough to shimmer.
float grid(vec2 at, vec2 pixel, float spacing, float width) {
    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
    vec2 drawn = max(vec2(width), pixel);
    vec2 line = clamp((0.5 * drawn - away) / pixel + 0.5, 0.0, 1.0) * sqrt(width / drawn);
    line *= 1.0 - smoothstep(0.15, 0.5, pixel / spacing);
    return max(line.x, line.y);
}

vec2 grid_coordinates() {
    vec3 normal = normalize(own_normal);
#ifdef GLOBE
    // A cube's six grids, blown up. Each is a whole number of squares wide, so that their lines meet.
    vec3 lean = abs(own_position);
    vec2 slant = lean.y >= max(lean.x, lean.z) ? own_position.xz / lean.y
               : lean.x >= lean.z ? own_position.zy / lean.x : own_position.xy / lean.z;
    return atan(slant) / atan(1.0) * globe_squares;
#endif
    if (abs(normal.y) > 0.3) return own_position.xz;
    return vec2(dot(own_position.xz, normalize(vec2(normal.z, -normal.x))), own_position.y);
}

vec3 with_markings(vec3 color, vec2 at, vec2 pixel) {
    float speed = length(flow.xz);
    if (speed > 0.0 && own_normal.y > 0.9) {
        vec2 along = flow.xz / speed;
        float chevron = dot(at, along) + 0.6 * abs(at.x * along.y - at.y * along.x);
        float wave = abs(fract((chevron - speed * scene_time) / 1.5) - 0.5);
        float soft = pixel.x + pixel.y;
        return mix(color, vec3(0.96, 0.80, 0.31), smoothstep(0.38 - soft, 0.38 + soft, wave));
    }
    if (flow.w > 0.0) {
        return mix(color, vec3(1.0), 0.3 + 0.3 * sin(14.0 * length(at) - 6.0 * scene_time));
    }
    vec2 square = abs(fract(at * 0.5 - 0.25) - 0.5) - 0.25;
    square = clamp(4.0 * square / pixel, -1.0, 1.0) * clamp(1.0 - pixel, 0.0, 1.0);
    color *= 1.0 + 0.022 * square.x * square.y;
    return color * (1.0 - max(0.26 * grid(at, pixel, 1.0, 0.018), 0.08 * grid(at, pixel, 0.25, 0.008)));
}

vec3 with_finish(vec3 color, vec2 at, vec2 pixel, vec3 normal, vec3 to_eye) {
#if defined(RUNGS)
    if (abs(normalize(own_normal).y) < 0.7) {
        float soft = pixel.x + pixel.y, to_edge = min(edge_distances.x, min(edge_distances.y, edge_distances.z));
        float to_bar = min(abs(fract(at.y / 0.3) - 0.5) * 0.3 - 0.03, to_edge - 0.07);
        return color * mix(1.05, 0.6, clamp(to_bar / soft + 0.5, 0.0, 1.0));
    }
#elif defined(GRATING)
    float bars = grid(at, pixel, 0.25, 0.045), far = smoothstep(0.02, 0.06, min(pixel.x, pixel.y));
    vec2 to_bar = abs(fract(at / 0.25 + 0.5) - 0.5) * 0.25;
    float to_edge = min(edge_distances.x, min(edge_distances.y, edge_distances.z));
    if (abs(normalize(own_normal).y) < 0.3 || to_edge < 0.12) return color;
    // Holes that are too small to draw only darken it.
    if (min(to_bar.x, to_bar.y) > 0.025 + 0.1 * far) discard;
    return color * (0.86 - 0.2 * far * (1.0 - bars));
#elif defined(ICE)
    vec2 bent = at + 0.35 * abs(fract(at.yx * vec2(0.43, 0.31)) - 0.5) * 4.0;
    bent = mat2(0.8, 0.6, -0.5, 0.9) * bent;
    float cracks = grid(bent, 1.5 * pixel, 2.3, 0.012);
    float frost = sin(1.3 * bent.x + 2.0 * sin(0.9 * bent.y)) * sin(1.1 * at.y + 0.7 * bent.x);
    float gleam = smoothstep(0.75, 1.0, sin(2.2 * (at.x + 0.6 * at.y) - 0.5 * (eye.x + eye.z)));
    float grazing = pow(max(1.0 - abs(dot(normal, normalize(to_eye))), 0.0), 3.0);
    color = mix(color, vec3(0.56, 0.82, 1.0), 0.8) + 0.05 * frost;
    return mix(color, vec3(0.95, 1.0, 1.1), min(0.7 * cracks + 0.16 * gleam + 0.4 * grazing, 1.0));
#endif
    return with_markings(color, at, pixel);
}

// What lies under the water that the eye is in: dappled by the waves, and lost in the murk.
vec3 under_water(vec3 color, float away, float openness) {
    vec2 at = 2.4 * (world_position.xz + 0.4 * world_position.y);
    vec2 waves = sin(at + 0.9 * sin(1.3 * at.yx + 1.4 * scene_time) + 0.6 * scene_time);
    float dapple = max(1.0 - 2.5 * abs(waves.x + waves.y), 0.0);
    color *= mix(vec3(1.0), 1.6 * murk.rgb, 0.4) * (1.0 + 0.22 * dapple * dapple * openness);
    return mix(color, murk.rgb, 1.0 - exp(-murk.a * away));
}

float sunlit(vec3 normal) {
    vec3 at = (world_to_shadow * vec4(world_position + shadow_lift * normal, 1.0)).xyz;
    at.z -= 0.0001;
    float near = 0.4 * shadow_texel, far = 1.0 * shadow_texel;
    float lit = shadow2D(shadow_map, at + vec3(near, far, 0.0)).r
              + shadow2D(shadow_map, at + vec3(far, -near, 0.0)).r
              + shadow2D(shadow_map, at + vec3(-near, -far, 0.0)).r
              + shadow2D(shadow_map, at + vec3(-far, near, 0.0)).r;
    vec2 off_centre = abs(at.xy - 0.5);
    return mix(0.25 * lit, 1.0, smoothstep(0.45, 0.5, max(off_centre.x, off_centre.y)));
}

void main() {
    vec3 to_eye = eye - world_position;
    vec3 normal = normalize(world_normal);
    // Triangles collide from both sides, so they are lit from whichever is seen.
    if (plain == 0.0 && dot(normal, to_eye) < 0.0) normal = -normal;

    vec3 color = surface.rgb;
    vec2 at = grid_coordinates();
    vec2 pixel = max(fwidth(at), 1e-6);
    vec3 edge_pixel = max(fwidth(edge_distances), 1e-6);
    if (plain == 0.0) {
        if (normal.y > UPRIGHT && normal.y < LEVEL) {
            color = normal.y >= walkable_normal_y ? mix(color, WALKABLE, slope_tints.x)
                                                  : mix(color, TOO_STEEP, slope_tints.y);
        }
        color = with_finish(color, at, pixel, normal, to_eye);
        vec3 rim = clamp((0.02 - edge_distances) / edge_pixel + 0.5, 0.0, 1.0);
        color = mix(color, vec3(1.0), 0.3 * max(rim.x, max(rim.y, rim.z)));
    }

    float wall = 1.0 - abs(normal.y);
    float openness = 1.0 - 0.3 * wall * exp(-1.6 * surface.a);
    // Indoors there is no sun, so walls must differ by their heading alone.
    float heading = 1.05 + 0.12 * normal.x - 0.24 * normal.z;
    vec3 ambient = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.y) * heading;
    float contact_shade = 1.0 - smoothstep(0.3, 1.0, distance(world_position, contact.xyz) / contact.w);
    openness *= 1.0 - 0.6 * contact_shade * max(dot(normal, contact_up), 0.0) * (1.0 - plain);
    vec3 light = (ambient + SUNLIGHT * max(dot(normal, to_sun), 0.0) * sunlit(normal)) * openness;
    color *= sqrt(light);  // near enough to lighting in linear space

    if (murk.a > 0.0 && dot(world_position, water_surface.xyz) < water_surface.w) {
        gl_FragColor = vec4(under_water(color, length(to_eye), 1.0 - 0.6 * wall), 1.0);
        return;
    }
    float fog = 1.0 - exp(-fog_density * length(to_eye));
    gl_FragColor = vec4(mix(color, haze, 0.85 * fog), 1.0);
}
