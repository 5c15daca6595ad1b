#version 120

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
uniform float contact_strength;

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
        color = with_markings(color, at, pixel);
        vec3 rim = clamp((0.02 - edge_distances) / edge_pixel + 0.5, 0.0, 1.0);
        color = mix(color, vec3(1.0), 0.3 * max(rim.x, max(rim.y, rim.z)));
    }

    float wall = 1.0 - abs(normal.y);
    float openness = 1.0 - 0.3 * wall * exp(-1.6 * surface.a);
    // Indoors there is no sun, so walls must differ by their heading alone.
    float heading = 1.05 + 0.12 * normal.x - 0.24 * normal.z;
    vec3 ambient = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.y) * heading;
    float contact_shade = 1.0 - smoothstep(0.3, 1.0, distance(world_position, contact.xyz) / contact.w);
    openness *= 1.0 - 0.6 * contact_strength * contact_shade * max(normal.y, 0.0) * (1.0 - plain);
    vec3 light = (ambient + SUNLIGHT * max(dot(normal, to_sun), 0.0) * sunlit(normal)) * openness;
    color *= sqrt(light);  // near enough to lighting in linear space

    float fog = 1.0 - exp(-fog_density * length(to_eye));
    gl_FragColor = vec4(mix(color, haze, 0.85 * fog), 1.0);
}
