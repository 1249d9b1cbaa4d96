// The vertex arena's layout and the per-piece records. They mirror vertex and record in package render.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 finish; // metallic, roughness, interior, alpha cutoff
layout(location = 5) in uint slot;

uniform samplerBuffer records;

const int RECORD_TEXELS = 6;
const int CUT_PLANE = 3;
const int GRAIN_SIZE = 4;
const int STATE = 5; // heat, opacity, how far from the cut plane a cap's vertex may lie

vec4 record(int field) {
	return texelFetch(records, int(slot) * RECORD_TEXELS + field);
}

// placement returns the rows of the vertex's transform: multiply a vector by it from the left.
mat3x4 placement() {
	return mat3x4(record(0), record(1), record(2));
}
