#version 120

// Widens a segment into a quad on the screen, since drivers need not draw wide lines.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec2 half_window;  // pixels
uniform float rim;         // pixels of dark outline

attribute vec4 p3d_Vertex;  // the segment's start
attribute vec3 finish;
attribute vec4 ink;
attribute float width;      // pixels
attribute vec2 corner;      // x is 0 at the start and 1 at the finish; y is the side, -1 or 1

varying vec4 color;
varying vec4 place;  // pixels along and across the segment, its length, and half its width

const float NEARER = 0.004;  // of the distance, so that a line on a face is not lost in it

void main() {
    vec4 a = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    vec4 b = p3d_ModelViewProjectionMatrix * vec4(finish, 1.0);
    float a_ahead = a.z + a.w, b_ahead = b.z + b.w;  // of the near plane
    if (a_ahead < 0.0 && b_ahead < 0.0) {
        gl_Position = vec4(0.0, 0.0, -2.0, 1.0);
        return;
    }
    if (a_ahead < 0.0) a = mix(a, b, a_ahead / (a_ahead - b_ahead));
    else if (b_ahead < 0.0) b = mix(b, a, b_ahead / (b_ahead - a_ahead));

    vec3 from = a.xyz / a.w, to = b.xyz / b.w;
    vec2 way = (to.xy - from.xy) * half_window;
    float span = length(way);
    vec2 along = span > 1e-3 ? way / span : vec2(1.0, 0.0);
    vec2 spread = vec2(2.0 * corner.x - 1.0, corner.y) * (0.5 * width + rim + 1.0);
    vec3 end = mix(from, to, corner.x);
    end.xy += (along * spread.x + vec2(-along.y, along.x) * spread.y) / half_window;
    end.z = max(end.z - NEARER * (1.0 - end.z), -1.0);

    gl_Position = vec4(end, 1.0);
    color = ink;
    place = vec4(corner.x * span + spread.x, spread.y, span, 0.5 * width);
}
