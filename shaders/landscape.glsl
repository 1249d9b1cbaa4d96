// The colour of a landscape, whose layer is chosen at each pixel so that its edges are crisp at any size of triangle.
#include "strata.glsl"

centroid in vec2 vCover; // the depth under the untouched ground, and the y of its normal

#ifdef MANY_LAYERS
const int LAYERS = 15; // terrain.MaxLayers
#else
const int LAYERS = 3;
#endif

uniform vec3 layerColors[LAYERS];
uniform vec2 layerLimits[LAYERS]; // the depth at which it ends, and the least y of a normal that it clings to
uniform vec3 heapColor, scrubColor, courtColor;
uniform vec4 court; // its middle and its half size, in x and z
uniform float paving, tufts;

// beyond is 0 below an edge and 1 above it, with a pixel between.
float beyond(float edge, float x, float blur) {
	return saturate((x - edge) / blur + 0.5);
}

// topLayer adds what shows from afar: pale fields and dark woods.
vec3 topLayer(vec3 world, vec4 vast, vec4 broad, vec4 fine, float range) {
	vec3 color = layerColors[0] * (1.0 + vec3(0.75, 0.35, 0.2) * vast.g + 0.4 * vast.b);
	float woods = vast.r + 0.45 * vast.b + 0.22 * vast.a + 0.12 * broad.b + 0.9 * (0.97 - vCover.y);
	woods = smoothstep(0.1, 0.13, woods) * smoothstep(60.0, 260.0, range);
	woods = max(woods * (1.0 - 0.6 * tufts), tufts * smoothstep(0.05, 0.2, 0.5 * broad.g + 0.6 * broad.b + 0.5 * broad.a + 0.4 * fine.b + 0.4 * fine.a));
	color = mix(color, scrubColor * (1.0 + 1.2 * vast.a + 0.8 * broad.b), 0.9 * woods);
#ifdef PAVED
	vec2 outside = abs(world.xz - court.xy) - court.zw;
	color = mix(paved(courtColor, world.xz / paving, 1.0), color, beyond(0.0, max(outside.x, outside.y), 2.0 * range * tint.w));
#endif
	return color;
}

// landColor also gives how much of the pixel is bare rock.
vec3 landColor(vec3 world, vec3 n, vec4 vast, vec4 broad, vec4 fine, float range, out float rocky) {
	float depth = vCover.x + min(abs(vCover.x), 0.25) * (0.8 * fine.b + 0.4 * fine.a);
	float up = vCover.y + 0.09 * broad.b + 0.07 * fine.b + 0.05 * fine.a + 0.1 * vast.b;
	float depthBlur = fwidth(depth) + 0.004, upBlur = fwidth(up) + 0.004;

	vec3 rock = strata(world, 0.05 * fine.g + 0.03 * fine.b);
	// On a ledge one bed would spread wide and flat, so there it is dusted with the colour of soil.
	rock = mix(rock, heapColor, 0.35 * smoothstep(0.8, 1.0, n.y));
	vec3 color = rock;
	rocky = 1.0;
	for (int i = LAYERS - 1; i >= 0; i--) {
		float within = (1.0 - beyond(layerLimits[i].x, depth, depthBlur)) * beyond(layerLimits[i].y, up, upBlur);
		color = mix(color, i == 0 ? topLayer(world, vast, broad, fine, range) : layerColors[i], within);
		rocky *= 1.0 - within;
	}
	float heaped = 1.0 - beyond(-0.05, depth, depthBlur);
	rocky *= 1.0 - heaped;
	return mix(color, heapColor, heaped);
}
