#include "scene.glsl"
#include "atmosphere.glsl"

in vec3 vRay;

uniform sampler2D noiseMap;

out vec4 pixel;

// ridge paints a range of hills whose foot is lost in the haze.
vec3 ridge(vec3 behind, vec3 foot, vec3 peak, float height, float elevation) {
	float cover = saturate((height - elevation) / (2.0 * tint.w) + 0.5);
	return mix(behind, mix(foot, peak, saturate(elevation / max(height, 0.012))), cover);
}

float vapour(vec2 at) {
	vec4 noise = textureLod(noiseMap, at, 0.0);
	return noise.r + 0.2 * (noise.b - 0.5);
}

// clouded adds a layer of cumulus. A cloud is bright on the side where it thins towards the sun and the zenith, and grey beneath.
vec3 clouded(vec3 sky, vec3 ray) {
	vec2 at = ray.xz / (max(ray.y, 0.0) + 0.14) * 0.085 + 0.3;
	float thickness = vapour(at), sunward = vapour(at + 0.006 * sun.xz - 0.009 * ray.xz);
	float lit = saturate(0.75 + 4.0 * (thickness - sunward) - 1.6 * (thickness - 0.65));
	vec3 cloud = mix(vec3(0.72, 0.8, 1.0), vec3(2.5, 2.25, 1.95), lit * lit);
	return mix(sky, cloud, 0.92 * smoothstep(0.52, 0.72, thickness) * smoothstep(0.02, 0.16, ray.y));
}

void main() {
	vec3 ray = normalize(vRay);
	vec3 light = clearSky(ray);

	float offSun = 1.0 - dot(ray, sun.xyz);
	light += SUNLIGHT * (0.012 / (offSun + 0.02) + 6.0 * (1.0 - smoothstep(0.0002, 0.0005, offSun)));

	light = clouded(light, ray);

#ifndef LANDSCAPE
	vec2 bearing = ray.xz * inversesqrt(dot(ray.xz, ray.xz) + 1e-6);
	vec4 hills = textureLod(noiseMap, bearing * 0.42 + 0.5, 0.0);
	vec3 mist = haze(ray), land = farLand(ray);
	light = ridge(light, mist * 0.8, mist * vec3(0.45, 0.52, 0.68), 0.012 + 0.1 * hills.r * hills.r, ray.y);
	light = ridge(light, land, land * vec3(0.52, 0.6, 0.7), 0.003 + 0.045 * hills.g * hills.g, ray.y);
#endif

	pixel = vec4(display(light) + (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1.0); // or the gradient shows bands
}
