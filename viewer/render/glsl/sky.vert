#version 120

uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
varying vec3 direction;

void main() {
    direction = p3d_Vertex.xyz;
    // Just inside the far plane, so that it is only shaded where nothing else was drawn.
    vec4 clip = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    gl_Position = vec4(clip.xy, clip.w * 0.999999, clip.w);
}
