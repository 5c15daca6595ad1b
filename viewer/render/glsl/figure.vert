#version 120

// The figure in a game, where the playground's daylight is not there to light it.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 paint;

varying vec3 world_normal;
varying vec3 color;

void main() {
    world_normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    color = paint.rgb;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
