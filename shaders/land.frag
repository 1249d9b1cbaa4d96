// It repeats Land in package terrain, formula for formula, and writes one layer of the volume.
#include "volume.glsl"

uniform int layer;
uniform float level;
uniform uvec3 keys; // of the hills' noise and the two that guide tunnels
uniform int octaves;
uniform float frequency, height, amplitude, caves;

out float value;

const uvec3 STRIDES = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
const float TUNNEL_FREQUENCY = 1.3;

uint scramble(uint h) {
	h = (h ^ (h >> 16)) * 0x85ebca6bu;
	h = (h ^ (h >> 13)) * 0xc2b2ae35u;
	return h ^ (h >> 16);
}

vec3 tenBitsEach(uint h) {
	return vec3(uvec3(h, h >> 10, h >> 20) & 1023u);
}

float octave(vec3 p, uint key) {
	p += (tenBitsEach(key) + 0.37) / 1024.0;
	vec3 cell = floor(p), t = p - cell, fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
	float sum = 0.0;
	for (int corner = 0; corner < 8; corner++) {
		ivec3 offset = cornerOffset(corner);
		uvec3 terms = uvec3(ivec3(cell) + offset) * STRIDES;
		vec3 slope = tenBitsEach(scramble(key + terms.x + terms.y + terms.z)) / 511.5 - 1.0;
		vec3 weight = mix(1.0 - fade, fade, vec3(offset));
		sum += weight.x * weight.y * weight.z * dot(slope, t - vec3(offset));
	}
	return 1.5 * sum;
}

float perlin(vec3 p, uint key, int count) {
	float sum = 0.0, weight = 1.0 / (2.0 - 2.0 / float(1 << count));
	for (int i = 0; i < count; i++) {
		key = scramble(key + 0x9e3779b9u);
		sum += weight * octave(p, key);
		p *= 2.0;
		weight *= 0.5;
	}
	return sum;
}

float land(vec3 p) {
	float hills = p.y - height + amplitude * perlin(p * frequency, keys.x, octaves);
	if (caves <= 0.0) {
		return hills;
	}
	float winding = frequency * TUNNEL_FREQUENCY;
	vec2 off = vec2(perlin(p * winding, keys.y, 1), perlin(p * winding, keys.z, 1));
	return max(hills, caves - length(off) / winding);
}

void main() {
	ivec3 at = ivec3(gl_FragCoord.xy, layer) - 1;
	value = land(origin + vec3(at) * cellSize) - level;
	if (any(lessThan(at, ivec3(1))) || any(greaterThanEqual(at, cells))) {
		value = abs(value); // the border is air, so that the surface closes
	}
}
