#version 120

// Hands the fragment shader everything in the water's own frame.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform vec3 eye;
uniform vec3 to_sun;

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 paint;

varying vec3 own_position;
varying vec3 own_normal;
varying vec3 own_eye;
varying vec3 own_sun;
varying vec3 tint;

void main() {
    mat3 to_own = transpose(mat3(p3d_ModelMatrix));
    own_position = p3d_Vertex.xyz;
    own_normal = p3d_Normal;
    own_eye = to_own * (eye - p3d_ModelMatrix[3].xyz);
    own_sun = to_own * to_sun;
    tint = paint.rgb;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
