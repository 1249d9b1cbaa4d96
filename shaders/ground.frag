#include "scene.glsl"
#include "atmosphere.glsl"
#include "sunlight.glsl"
#include "paving.glsl"

in vec3 vFromEye;
centroid in vec3 vNormal;
#ifdef LANDSCAPE
#include "landscape.glsl"
#else
centroid in vec4 vColor;
#endif
#ifdef FADING
uniform vec2 fade; // the share of pixels that show the new view, and 1 if this is part of it
#endif
#if defined(IN_BOX) || defined(AROUND_BOX)
#include "box.glsl"
#endif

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
#ifdef FADING
	if (dither(gl_FragCoord.xy) < fade.x != (fade.y > 0.5)) {
		discard;
	}
#endif
	float range = length(vFromEye);
	vec3 ray = vFromEye / range, world = vFromEye + eye.xyz, n = normalize(vNormal);

	// The broad noise runs down a cliff, as the stains of water do. The fine is laid on from two sides, so that nothing streaks it.
	vec2 at = world.xz + world.y * vec2(0.06, 0.08);
	vec4 broad = texture(noiseMap, at * 0.021) - 0.5;
	const mat2 TURN = 0.27 * mat2(0.8, 0.6, -0.6, 0.8);
	vec4 alongZ = texture(noiseMap, TURN * vec2(world.x, world.z - world.y), -0.7);
	vec4 alongX = texture(noiseMap, TURN * vec2(world.x - world.y, world.z), -0.7);
	vec4 fine = mix(alongZ, alongX, saturate(0.3 + 2.0 * (abs(n.x + n.y) - abs(n.z + n.y)) - 0.3 * n.y)) - 0.5;
	float rocky = 0.0, unclouded = 1.0;
#ifdef LANDSCAPE
	vec4 vast = texture(noiseMap, mat2(0.6, -0.8, 0.8, 0.6) * at * 0.00083) - 0.5;
	vec3 color = landColor(world, n, vast, broad, fine, range, rocky);
	unclouded -= 0.55 * smoothstep(0.08, 0.2, vast.g - 0.4 * vast.r) * smoothstep(300.0, 900.0, range);
	// Far triangles are large and smooth, so the noise stands in for the relief that they lack.
	n = normalize(n + (0.5 * vast.bag * smoothstep(100.0, 600.0, range) + rocky * (0.5 * broad.bag + 0.45 * fine.bag)));
#else
	vec3 color = paved(vColor.rgb);
#endif
	float dry = smoothstep(-0.22, 0.3, broad.r + 0.45 * fine.g);
	// Grass goes from lush to straw; soil, sand and rock only from damp to pale.
	float grassy = saturate(4.0 * (color.g - max(color.r, color.b)) / (color.g + 1e-3));
	vec3 drying = mix(vec3(0.13, 0.14, 0.15), vec3(0.29, 0.1, 0.06), grassy);
	vec3 albedo = color * (1.0 + drying * (2.0 * dry - 1.0));
	albedo *= 1.0 + 0.3 * broad.b + 0.25 * fine.b + (0.35 + 0.3 * grassy) * fine.a;

#if defined(IN_BOX) || defined(AROUND_BOX)
	const vec3 LINE = vec3(0.1, 0.6, 0.9); // that marks the box
	float into = intoBox(world);
	albedo = mix(LINE, albedo, saturate(abs(into - 0.5 * OVERLAP) / (fwidth(into) + 1e-6) - 1.0));
#endif
#ifdef AROUND_BOX
	if (into > OVERLAP) {
		discard;
	}
#endif

	float open = openness(world);
	vec3 direct = SUNLIGHT * saturate(dot(n, sun.xyz)) * sunlit() * unclouded;
	vec3 light = albedo * (direct * (0.25 + 0.75 * open) + ambient(n) * open);
	pixel = vec4(display(throughHaze(light, ray, range)), 1.0);
}
