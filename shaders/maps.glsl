// A material's maps. The slots mirror those in package render. Include it after vUV.
const int COLOR_SLOT = 0;
const int EMISSIVE_SLOT = 1;
const int NORMAL_SLOT = 2;
const int METAL_ROUGH_SLOT = 3;
const int OCCLUSION_SLOT = 4;

uniform sampler2D colorMap, emissiveMap, normalMap, metalRoughMap, occlusionMap;
uniform mat4x2 uvMatrices[5]; // each picks one of the two sets, and transforms it
uniform vec2 uvOffsets[5];
uniform vec2 mapStrengths; // of the normal map and the occlusion map

vec2 uvOf(int slot) {
	return uvMatrices[slot] * vUV + uvOffsets[slot];
}

vec3 fromTexture(vec3 c) {
#ifdef HIGH
	return c;
#else
	// The image is not marked as sRGB, because decoding each texel is slow in software.
	return c * c * (0.72 + 0.28 * c);
#endif
}

// bumped tilts a normal by the normal map. Its tangents come from how position and UV change
// between pixels, so they are right on skins and caps too. In glTF, green points towards falling v.
vec3 bumped(vec3 n, vec3 position) {
	vec2 at = uvOf(NORMAL_SLOT);
	vec3 tilt = texture(normalMap, at).xyz * 2.0 - 1.0;
	vec3 across = dFdx(position), up = dFdy(position);
	vec2 uvAcross = dFdx(at), uvUp = dFdy(at);
	float winding = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
	vec3 alongU = (across * uvUp.y - up * uvAcross.y) * winding;
	vec3 alongV = (up * uvAcross.x - across * uvUp.x) * winding;
	vec3 tangent = alongU - n * dot(n, alongU);
	tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
	vec3 bitangent = cross(n, tangent);
	bitangent *= -sign(dot(bitangent, alongV));
	return normalize((tangent * tilt.x + bitangent * tilt.y) * mapStrengths.x + n * max(tilt.z, 1e-3));
}
