uniform sampler2D strataMap; // one row: the square roots of the colours of the rock, from the bottom up

const float STRATA_HEIGHT = 64.0; // m, after which they repeat

// strata returns the colour of the bed of rock at a point. Beds dip gently, and waver by some metres.
vec3 strata(vec3 p, float waver) {
	float height = p.y + waver + 0.12 * sin(0.21 * p.x + 0.13 * p.z);
	vec3 root = texture(strataMap, vec2(height / STRATA_HEIGHT, 0.5)).rgb;
	return root * root;
}
