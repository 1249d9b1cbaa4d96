// The vertex arena's layout and the per-piece records. They mirror vertex and record in package render.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal; // w: the emissive colour, five bits a channel
layout(location = 2) in vec4 uv; // two sets
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 finish; // metallic, roughness, interior, alpha cutoff
layout(location = 5) in uint chunk;

uniform isamplerBuffer owners; // by chunk: its piece's record, and from a vertex's index to its influence's
uniform samplerBuffer records;

const int RECORD_TEXELS = 6;
const int CUT_PLANE = 3;
const int GRAIN_SIZE = 4; // w: its first bone in the palette
const int STATE = 5; // heat, opacity, how far from the cut plane a cap's vertex may lie, and the side of a flagstone

ivec2 findOwner() {
	return texelFetch(owners, int(chunk)).xy;
}

vec4 record(ivec2 owner, int field) {
	return texelFetch(records, owner.x * RECORD_TEXELS + field);
}

#ifdef SKINNED
uniform usamplerBuffer influences;
uniform samplerBuffer palette;

mat3x4 bone(int row) {
	return mat3x4(texelFetch(palette, row), texelFetch(palette, row + 1), texelFetch(palette, row + 2));
}
#endif

// placement returns the rows of the vertex's transform: multiply a vector by it from the left.
mat3x4 placement(ivec2 owner) {
#ifdef SKINNED
	// No draw has a base vertex, which some drivers leave out of gl_VertexID.
	uvec4 influence = texelFetch(influences, gl_VertexID + owner.y);
	ivec4 rows = 3 * (ivec4(influence >> 16u) + int(record(owner, GRAIN_SIZE).w));
	vec4 weights = vec4(influence & 0xffffu) / 65535.0;
	return bone(rows.x) * weights.x + bone(rows.y) * weights.y + bone(rows.z) * weights.z + bone(rows.w) * weights.w;
#else
	return mat3x4(record(owner, 0), record(owner, 1), record(owner, 2));
#endif
}
