// Vertices, pages and the per-piece records. They mirror vertex, page and record in package render.
uniform usamplerBuffer vertices;
uniform isamplerBuffer pages; // its piece's record, and from an index to its vertex and to its influence
uniform samplerBuffer records;

const int PAGE_SHIFT = 6;
const int VERTEX_TEXELS = 3;
const int RECORD_TEXELS = 6;
const int CUT_PLANE = 3;
const int GRAIN_SIZE = 4; // w: its first bone in the palette
const int STATE = 5; // heat, opacity, how far from the cut plane a cap's vertex may lie, and the side of a flagstone

struct Vertex {
	ivec3 page;
	vec3 position;
	vec4 finish; // metallic, roughness, interior, alpha cutoff
	vec3 normal;
	int emission; // five bits a channel
	vec4 color;
	vec4 uv; // two sets
};

Vertex findVertex() {
	// No draw has a base vertex, which some drivers leave out of gl_VertexID.
	ivec3 page = texelFetch(pages, gl_VertexID >> PAGE_SHIFT).xyz;
	int at = VERTEX_TEXELS * (gl_VertexID + page.y);
	uvec4 first = texelFetch(vertices, at), second = texelFetch(vertices, at + 1);
	ivec4 shorts = ivec4(second.xxyy << uvec4(16u, 0u, 16u, 0u)) >> 16;
	return Vertex(
		page, uintBitsToFloat(first.xyz), unpackUnorm4x8(first.w), vec3(shorts.xyz) / 32767.0, shorts.w,
		vec4(unpackUnorm2x16(second.z), unpackUnorm2x16(second.w)), uintBitsToFloat(texelFetch(vertices, at + 2))
	);
}

vec4 record(Vertex v, int field) {
	return texelFetch(records, v.page.x * RECORD_TEXELS + field);
}

#ifdef SKINNED
uniform usamplerBuffer influences;
uniform samplerBuffer palette;

mat3x4 bone(int row) {
	return mat3x4(texelFetch(palette, row), texelFetch(palette, row + 1), texelFetch(palette, row + 2));
}
#endif

// fromEye places a point relative to the eye. The two large terms cancel first, so nothing jitters far from the origin.
vec3 fromEye(vec3 point, mat3x4 place) {
	return vec4(point, 0.0) * place + (vec3(place[0].w, place[1].w, place[2].w) - eye.xyz);
}

// placement returns the rows of the vertex's transform: multiply a vector by it from the left.
mat3x4 placement(Vertex v) {
#ifdef SKINNED
	uvec4 influence = texelFetch(influences, gl_VertexID + v.page.z);
	ivec4 rows = 3 * (ivec4(influence >> 16u) + int(record(v, GRAIN_SIZE).w));
	vec4 weights = vec4(influence & 0xffffu) / 65535.0;
	return bone(rows.x) * weights.x + bone(rows.y) * weights.y + bone(rows.z) * weights.z + bone(rows.w) * weights.w;
#else
	return mat3x4(record(v, 0), record(v, 1), record(v, 2));
#endif
}
