// Two triangles of contact shade for each entry of a table, which mirrors blob in package render.
#include "scene.glsl"

uniform samplerBuffer blobs;

centroid out vec4 vColor;
noperspective out vec2 vAt;
flat out vec4 vShape;

const vec2 CORNERS[6] = vec2[](vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0));

void main() {
	int first = gl_VertexID / 6 * 2;
	vec4 blob = texelFetch(blobs, first), radii = texelFetch(blobs, first + 1);
	vec3 underside = blob.xyz - focus.xyz;
	float darkness = blob.w * clamp(6.0 * (1.0 - max(abs(underside.x), abs(underside.z)) * focus.w), 0.0, 1.0);
	// A piece in the air would lift the mean height, and so erase the shade of what lies under it.
	darkness /= 1.0 + 6.0 * max(underside.y + 0.3, 0.0);
	vAt = CORNERS[gl_VertexID % 6];
	vColor = vec4(darkness, darkness * underside.y, 0.0, 0.0);
	vShape = vec4(0.0);
	vec2 at = underside.xz + radii.xy * vAt.x + radii.zw * vAt.y;
	gl_Position = vec4(darkness > 0.0 ? at * focus.w : vec2(0.0), 0.0, 1.0);
}
