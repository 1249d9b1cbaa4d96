#include "volume.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 15) out;

uniform sampler3D volume;
uniform usampler2D cases; // a row for each: 15 edges, as lower corner + 8 * upper, and the number of triangles

flat in ivec4 vCell[];

out vec3 position;
out vec4 normal; // w: the y of the untouched ground's
out float depth; // under the untouched ground

float value(ivec3 at) {
	return texelFetch(volume, at + 1, 0).r;
}

vec3 gradient(ivec3 at) {
	const ivec2 e = ivec2(1, 0);
	return vec3(value(at + e.xyy) - value(at - e.xyy), value(at + e.yxy) - value(at - e.yxy), value(at + e.yyx) - value(at - e.yyx));
}

void main() {
	int count = int(texelFetch(cases, ivec2(15, vCell[0].w), 0).r);
	for (int triangle = 0; triangle < count; triangle++) {
		for (int i = 0; i < 3; i++) {
			int edge = int(texelFetch(cases, ivec2(3 * triangle + i, vCell[0].w), 0).r);
			ivec3 lower = vCell[0].xyz + cornerOffset(edge & 7), upper = vCell[0].xyz + cornerOffset(edge >> 3);
			// From the lower end, so that all four cells round an edge get the same bits.
			float a = value(lower), t = a / (a - value(upper));
			position = origin + (vec3(lower) + t * vec3(upper - lower)) * cellSize;
			normal.xyz = normalize(mix(gradient(lower), gradient(upper), t) + vec3(0.0, 1e-12, 0.0));
			lower.z += cells.z + 3;
			upper.z += cells.z + 3;
			vec3 rise = mix(gradient(lower), gradient(upper), t) / (2.0 * cellSize);
			float slope = max(length(rise), 1e-3);
			normal.w = rise.y / slope;
			depth = -mix(value(lower), value(upper), t) / slope;
			EmitVertex();
		}
		EndPrimitive();
	}
}
