// Where a preview takes over from the landscape. The two overlap, so that no crack shows.
uniform vec3 boxLow, boxHigh;

const float OVERLAP = 0.3; // m

// intoBox is negative outside it.
float intoBox(vec3 world) {
	vec3 within = min(world - boxLow, boxHigh - world);
	return min(within.x, min(within.y, within.z));
}
