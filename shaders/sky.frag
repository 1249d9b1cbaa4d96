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

void main() {
	vec3 ray = normalize(vRay);
	vec3 light = clearSky(ray);

	float offSun = 1.0 - dot(ray, sun.xyz);
	light += SUNLIGHT * (0.012 / (offSun + 0.02) + 6.0 * (1.0 - smoothstep(0.0002, 0.0005, offSun)));

	vec4 vapour = textureLod(noiseMap, ray.xz / (max(ray.y, 0.0) + 0.16) * 0.075 + 0.3, 0.0);
	float thickness = vapour.r + 0.3 * (vapour.b - 0.5);
	float cloud = smoothstep(0.53, 0.85, thickness) * smoothstep(0.015, 0.1, ray.y);
	light = mix(light, mix(vec3(2.1, 1.9, 1.65), vec3(1.0, 1.02, 1.15), smoothstep(0.75, 1.0, thickness)), 0.85 * cloud);

	vec2 bearing = ray.xz * inversesqrt(dot(ray.xz, ray.xz) + 1e-6);
	vec4 hills = textureLod(noiseMap, bearing * 0.42 + 0.5, 0.0);
	vec3 mist = haze(ray), land = farLand(ray);
	light = ridge(light, mist * 0.8, mist * vec3(0.45, 0.52, 0.68), 0.012 + 0.1 * hills.r * hills.r, ray.y);
	light = ridge(light, land, land * vec3(0.52, 0.6, 0.7), 0.003 + 0.045 * hills.g * hills.g, ray.y);

	// Dither, or the gradient shows bands.
	float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
	pixel = vec4(display(light) + dither / 255.0, 1.0);
}
