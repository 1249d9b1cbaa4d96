// Solid textures. Each variant defines grain, which colours the point p of a
// mesh with half extents size. A software renderer runs both sides of every
// branch, so the pattern is chosen when compiling.

vec4 scramble(vec4 x) {
	x = fract(x * 0.1373);
	x *= x + 41.17;
	return fract(x * (x + 7.31));
}

// noise is value noise from 0 to 1.
float noise(vec3 p) {
	vec3 cell = floor(p), t = p - cell;
	t = t * t * (3.0 - 2.0 * t);
	vec4 corners = dot(cell, vec3(1.0, 37.0, 59.0)) + 911.0 + vec4(0.0, 1.0, 37.0, 38.0);
	vec4 face = mix(scramble(corners), scramble(corners + 59.0), t.z);
	vec2 edge = mix(face.xy, face.zw, t.y);
	return mix(edge.x, edge.y, t.x);
}

// detail is noise from -0.5 to 0.5 that fades out before it is finer than a pixel.
float detail(vec3 p, float frequency, float pixel) {
	return (noise(p * frequency) - 0.5) * saturate(1.6 - frequency * pixel * 1.4);
}

float edge(float at, float x, float blur) {
	return smoothstep(at - blur, at + blur, x);
}

#if defined(FLESH)
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	vec3 q = p / size;
	float radius = length(q), blur = pixel / size.y;
	float pulp = detail(q + 0.45 * q.yzx, 26.0, blur);
	vec3 c = mix(vec3(0.72, 0.016, 0.028), vec3(0.80, 0.06, 0.055), saturate(radius * radius + pulp * 0.5));
	c *= 0.8 + 0.25 * pulp;
	c = mix(c, vec3(0.55, 0.66, 0.28), edge(0.85, radius + 0.03 * pulp, 0.04 + blur));
	c = mix(c, vec3(0.20, 0.42, 0.06), edge(0.94, radius, 0.025 + blur));
	c = mix(c, vec3(0.015, 0.09, 0.015), edge(0.975, radius, blur));

	// One seed to a cell, in a shell around the heart, each pointing outwards.
	const float cells = 6.0;
	q = mat3(0.8, 0.36, -0.48, 0.0, 0.8, 0.6, 0.6, -0.48, 0.64) * q; // no level or upright cut runs between the cells
	vec3 cell = floor(q * cells);
	vec3 jitter = scramble(dot(cell, vec3(3.0, 41.0, 97.0)) + vec4(1011.0, 1223.0, 1447.0, 0.0)).xyz;
	vec3 centre = (cell + 0.42 + 0.16 * jitter) / cells;
	vec3 offset = q - centre, outward = normalize(centre);
	float inShell = step(abs(length(centre) - 0.5), 0.17);
	float seed = length(offset - 0.4 * outward * dot(offset, outward));
	return mix(c, vec3(0.02, 0.008, 0.005), inShell * (1.0 - edge(0.042, seed, 0.6 * blur)));
}
#elif defined(RINGS)
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	const float years = 11.0;
	vec3 q = p / size.x;
	float radius = length(q.xz), blur = pixel / size.x;
	float age = (radius + 0.11 * radius * noise(q * vec3(2.3, 0.5, 2.3))) * years;
	age += 0.3 * sin(age * 1.7);
	float season = fract(age), sharp = saturate(1.4 - 2.0 * blur * years);
	float late = smoothstep(0.3, 0.8, season) * (1.0 - smoothstep(0.8, 1.0, season));
	float fibre = detail(q * vec3(1.0, 0.06, 1.0), 30.0, blur);
	vec3 c = base * mix(vec3(0.78, 0.58, 0.42), vec3(1.05), smoothstep(0.3, 0.7, radius));
	c *= mix(vec3(1.0), vec3(0.5, 0.36, 0.25), mix(0.35, late, sharp)) * (1.0 + 0.3 * fibre);
	return mix(c, vec3(0.075, 0.04, 0.02) * (1.0 + fibre), edge(0.92, radius + 0.03 * fibre, blur));
}
#elif defined(VEINS)
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	float broad = noise(p * 4.0), fine = detail(p, 13.0, pixel) + 0.4 * detail(p, 37.0, pixel);
	float seam = abs(sin(dot(p, vec3(5.0, 8.0, 3.0)) + 5.0 * broad + 1.3 * fine));
	float thread = abs(sin(dot(p, vec3(-11.0, 6.0, 9.0)) + 7.0 * broad - 2.0 * fine));
	float vein = 0.6 * (1.0 - smoothstep(0.0, 0.14 + 12.0 * pixel, seam)) + 0.3 * (1.0 - smoothstep(0.0, 0.7, seam));
	vein += 0.3 * (1.0 - smoothstep(0.0, 0.1 + 16.0 * pixel, thread));
	return base * mix(vec3(0.92), vec3(0.22, 0.24, 0.29), saturate(vein * (0.4 + 0.8 * broad)));
}
#elif defined(SPECKLE)
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	float fleck = detail(p.zxy + 0.37 * p, 85.0, pixel);
	float shade = 0.92 + 0.25 * detail(p, 24.0, pixel);
	return base * (shade + 0.45 * smoothstep(0.15, 0.3, fleck) - 0.55 * smoothstep(0.15, 0.3, -fleck));
}
#elif defined(STRATA)
#include "strata.glsl"

vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	// A piece also mirrors a little sky, as the ground doesn't, so it is given less of its own colour.
	return max(strata(p, 0.03 * detail(p, 3.0, pixel)) * (0.88 + 0.35 * detail(p, 9.0, pixel)) - vec3(0.015, 0.022, 0.03), 0.0);
}
#elif defined(MOTTLE)
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	return base * (0.95 + 0.16 * detail(p, 14.0, pixel) + 0.12 * detail(p, 70.0, pixel));
}
#else
vec3 grain(vec3 base, vec3 p, vec3 size, float pixel) {
	return base;
}
#endif
