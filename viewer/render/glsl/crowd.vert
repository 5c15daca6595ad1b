#version 120

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform vec3 eye;

const float IN_THE_FIGURE = 0.55;  // metres. No player of the default size gets this near.

// Of each vertex of the one figure:
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 paint;  // rgb, and how much of the member's own colour is multiplied in
attribute vec2 joint;  // the height that a limb swings about, and its share of the swing

// Of each member:
attribute vec4 place;    // the feet, and the heading in radians
attribute vec4 costume;  // rgb, and the legs' swing in radians
attribute vec4 rotation; // a quaternion that takes +Y to its up

varying vec3 own_position;
varying vec3 own_normal;
varying vec3 world_position;
varying vec3 world_normal;
varying vec4 surface;
varying vec3 edge_distances;

vec2 turned(vec2 point, float angle) {
    return cos(angle) * point + sin(angle) * vec2(point.y, -point.x);
}

vec3 tilted(vec3 point) {
    return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}

void main() {
    vec3 point = p3d_Vertex.xyz, normal = p3d_Normal;
    float swing = joint.y * costume.w;
    point.yz = turned(point.yz - vec2(joint.x, 0.0), swing) + vec2(joint.x, 0.0);
    normal.yz = turned(normal.yz, swing);
    point.y -= 0.4 * costume.w * costume.w;  // Spread legs are shorter.
    point.xz = turned(point.xz, place.w);
    normal.xz = turned(normal.xz, place.w);

    // A figure that the camera is inside would hide everything, so it shrinks to nothing.
    vec3 chest = (p3d_ModelMatrix * vec4(place.xyz + tilted(vec3(0.0, 1.35, 0.0)), 1.0)).xyz;
    point *= step(IN_THE_FIGURE, distance(chest, eye));

    vec4 placed = vec4(tilted(point) + place.xyz, 1.0);
    own_position = p3d_Vertex.xyz;
    own_normal = p3d_Normal;
    world_position = (p3d_ModelMatrix * placed).xyz;
    world_normal = tilted(normal);
    surface = vec4(paint.rgb * mix(vec3(1.0), costume.rgb, paint.a), p3d_Vertex.y);
    edge_distances = vec3(1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * placed;
}
