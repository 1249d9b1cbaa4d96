uniform sampler2DShadow shadowMap;

// sunlit returns how much of the sun a point sees, given in the shadow map's coordinates.
float sunlit(vec3 at) {
	float sum = 0.0;
#ifdef HIGH
	// Taps an odd number of texels apart average the stipple of see-through casters exactly.
	for (int y = 0; y < 4; y++) {
		for (int x = 0; x < 4; x++) {
			sum += texture(shadowMap, at + vec3((vec2(x, y) - 1.5) * sun.w, 0.0));
		}
	}
	sum /= 16.0;
#else
	sum += texture(shadowMap, at + vec3(0.5 * sun.w, 0.5 * sun.w, 0.0));
	sum += texture(shadowMap, at - vec3(0.5 * sun.w, 0.5 * sun.w, 0.0));
	sum /= 2.0;
#endif
	vec2 fromCentre = abs(at.xy - 0.5);
	return mix(sum, 1.0, saturate(max(fromCentre.x, fromCentre.y) * 20.0 - 9.0));
}

vec3 ambient(vec3 n) {
	return mix(GROUND_FILL, SKY_FILL, 0.5 + 0.5 * n.y);
}
