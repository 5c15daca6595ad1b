#version 120

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 paint;  // rgb, and the height over the solid's lowest point
attribute vec3 edges;  // the distance to each of the triangle's sharp edges

varying vec3 own_position;
varying vec3 own_normal;
varying vec3 world_position;
varying vec3 world_normal;
varying vec4 surface;
varying vec3 edge_distances;

void main() {
    own_position = p3d_Vertex.xyz;
    own_normal = p3d_Normal;
    world_position = (p3d_ModelMatrix * p3d_Vertex).xyz;
    world_normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    surface = paint;
    edge_distances = edges;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
