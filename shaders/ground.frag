#include "scene.glsl"
#include "atmosphere.glsl"
#include "sunlight.glsl"
#include "paving.glsl"

in vec3 vFromEye;
centroid in vec3 vNormal;
centroid in vec4 vColor;

uniform sampler2D noiseMap;
uniform sampler2D contactMap;

out vec4 pixel;

// openness returns how much sky is left by the pieces just above a point.
float openness(vec3 world) {
	vec3 local = world - focus.xyz;
	vec2 contact = textureLod(contactMap, local.xz * focus.w * 0.5 + 0.5, 0.0).xy;
	float gap = contact.y / max(contact.x, 1e-3) - local.y;
	return 1.0 - 0.75 * min(contact.x, 1.0) / (1.0 + 9.0 * gap * gap);
}

void main() {
	float range = length(vFromEye);
	vec3 ray = vFromEye / range, world = vFromEye + eye.xyz, n = normalize(vNormal);

	// Height shears the lookup, so that cliffs aren't streaked.
	vec2 at = world.xz + world.y * vec2(0.6, 0.8);
	vec4 broad = texture(noiseMap, at * 0.021) - 0.5;
	vec4 fine = texture(noiseMap, mat2(0.8, 0.6, -0.6, 0.8) * at * 0.27, -0.7) - 0.5;
	float dry = smoothstep(-0.22, 0.3, broad.r + 0.45 * fine.g);
	// Grass goes from lush to straw; soil, sand and rock only from damp to pale.
	float grassy = saturate(4.0 * (vColor.g - vColor.r) / (vColor.g + 1e-3));
	vec3 drying = mix(vec3(0.13, 0.14, 0.15), vec3(0.29, 0.1, 0.06), grassy);
	vec3 albedo = paved(vColor.rgb) * (1.0 + drying * (2.0 * dry - 1.0));
	albedo *= 1.0 + 0.3 * broad.b + 0.25 * fine.b + (0.35 + 0.3 * grassy) * fine.a;

	float open = openness(world);
	vec3 direct = SUNLIGHT * saturate(dot(n, sun.xyz)) * sunlit();
	vec3 light = albedo * (direct * (0.25 + 0.75 * open) + ambient(n) * open);
	pixel = vec4(display(throughHaze(light, ray, range)), 1.0);
}
