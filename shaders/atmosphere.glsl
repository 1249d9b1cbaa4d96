// The colours of the day, and the way from light to pixels.
const vec3 SUNLIGHT = vec3(1.62, 1.36, 1.02);
const vec3 ZENITH = vec3(0.04, 0.17, 0.60);
const vec3 LOW_SKY = vec3(0.14, 0.38, 0.92);
const vec3 HAZE = vec3(0.56, 0.74, 0.90);
const vec3 SUNWARD_HAZE = vec3(0.75, 0.32, -0.08);
const vec3 SKY_FILL = vec3(0.38, 0.45, 0.60);
const vec3 GROUND_FILL = vec3(0.27, 0.25, 0.16);

float saturate(float x) {
	return clamp(x, 0.0, 1.0);
}

vec3 haze(vec3 ray) {
	float sunward = 0.5 + 0.5 * dot(ray, sun.xyz);
	return HAZE + SUNWARD_HAZE * sunward * sunward;
}

// farLand is the colour that a floor fades to, where there is no landscape.
vec3 farLand(vec3 ray) {
	return haze(ray) * vec3(0.64, 0.7, 0.62);
}

vec3 clearSky(vec3 ray) {
	float height = max(ray.y, 0.0);
	float clarity = 1.0 / (1.0 + height * (5.0 + 90.0 * height));
	return mix(mix(LOW_SKY, ZENITH, sqrt(height)), haze(ray), clarity);
}

// throughHaze is aerial perspective. Over a landscape the air is blue at first, and at the horizon is the sky itself.
vec3 throughHaze(vec3 light, vec3 ray, float range) {
	float gone = saturate((range - air.x) * air.y), clear = 1.0 - gone;
	vec3 scattered = clearSky(ray) * mix(vec3(0.34, 0.46, 0.68), vec3(1.0), gone * gone);
	return mix(mix(farLand(ray), scattered, air.z), light, clear * clear);
}

// dither spreads the numbers from 0 to 1 evenly over neighbouring pixels.
float dither(vec2 pixel) {
	return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}

vec3 toSRGB(vec3 c) {
#ifdef HIGH
	return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
#else
	// Within 2% of the standard curve, with no pow: that is slow in software.
	return min(12.92 * c, 1.13 * sqrt(c) - 0.13 * c);
#endif
}

// display uses Narkowicz's fit to the ACES filmic curve.
vec3 display(vec3 light) {
	vec3 x = light * tint.rgb;
	return toSRGB(clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0));
}
