#include "scene.glsl"

out vec3 vRay;

// One triangle covers the view, on the far plane.
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	gl_Position = vec4(corner, 1.0, 1.0);
	vRay = (clipToRay * gl_Position).xyz;
}
