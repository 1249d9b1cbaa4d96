in vec3 vShadow;
in vec3 vFarShadow;
in vec3 vLandShadow;

uniform sampler2DShadow shadowMap; // the near cascade, and at its right the other two, half as large

// outness is zero in the middle of a cascade and one at its edge.
float outness(vec3 at) {
	return 2.0 * max(abs(at.x - 0.5), abs(at.y - 0.5));
}

// sunlit returns how much of the sun the pixel sees.
float sunlit() {
	const vec3 NEAR_SIZE = vec3(2.0 / 3.0, 1.0, 1.0), FAR_SIZE = vec3(1.0 / 3.0, 0.5, 1.0);
	vec3 at = outness(vFarShadow) < 0.98 ? vFarShadow : vLandShadow + vec3(0.0, 1.0, 0.0);
	at = outness(vShadow) < 0.98 ? vShadow * NEAR_SIZE : at * FAR_SIZE + vec3(NEAR_SIZE.x, 0.0, 0.0);
	vec2 texel = NEAR_SIZE.xy * sun.w;
	float sum = 0.0;
#ifdef HIGH
	// Taps an odd number of texels apart average the stipple of see-through casters exactly.
	for (int y = 0; y < 4; y++) {
		for (int x = 0; x < 4; x++) {
			sum += texture(shadowMap, at + vec3((vec2(x, y) - 1.5) * texel, 0.0));
		}
	}
	sum /= 16.0;
#else
	sum += texture(shadowMap, at + vec3(0.5 * texel, 0.0));
	sum += texture(shadowMap, at - vec3(0.5 * texel, 0.0));
	sum /= 2.0;
#endif
	return mix(sum, 1.0, saturate(outness(vLandShadow) * 5.0 - 3.9));
}

vec3 ambient(vec3 n) {
	return mix(GROUND_FILL, SKY_FILL, 0.5 + 0.5 * n.y);
}
