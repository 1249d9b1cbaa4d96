// paved lays flagstones in a running bond, on faces that look up. at is in stones, and up is the normal's y.
vec3 paved(vec3 albedo, vec2 at, float up) {
	const float JOINT = 0.014; // half its width, in stones
	vec2 blur = fwidth(at) + 0.004;
	at.x += 0.5 * floor(at.y);
	vec2 stone = floor(at), inset = 0.5 - abs(at - stone - 0.5);
	// A joint that is thinner than a pixel gets fainter, and not thinner.
	vec2 joints = clamp((JOINT - inset) / blur + 0.5, 0.0, 1.0) * min(2.0 * JOINT / blur, 1.0);
	vec2 lot = fract(stone * vec2(0.3183, 0.7071) + stone.yx * vec2(0.5773, 0.1415));
	lot = fract(lot * (lot.yx * 37.0 + 11.0)) - 0.5;
	vec3 shade = 1.0 + 0.2 * lot.x + vec3(0.04, 0.0, -0.05) * lot.y;
	shade *= 0.93 + 0.09 * smoothstep(0.0, 0.09, min(inset.x, inset.y));
	shade *= 1.0 - 0.58 * max(joints.x, joints.y);
	float shown = step(0.9, up) * saturate(1.5 - 2.0 * max(blur.x, blur.y));
	return albedo * mix(vec3(1.0), shade, shown);
}

#if defined(PAVED) && !defined(LANDSCAPE)
in vec4 vPaving; // x and z in the mesh, its normal's y, and the side of a stone

vec3 paved(vec3 albedo) {
	return paved(albedo, vPaving.xy / vPaving.w, vPaving.z);
}
#else
vec3 paved(vec3 albedo) {
	return albedo;
}
#endif
