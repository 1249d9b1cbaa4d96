in vec4 vColor; // premultiplied; light with no alpha adds
noperspective in vec2 vAt;
flat in vec4 vShape;

uniform sampler2D image;

out vec4 pixel;

#if defined(ROUNDED)
// vAt is in pixels from the centre of a box; vShape is its half size, corner radius and softness.
vec4 shade() {
	vec2 beyond = abs(vAt) - vShape.xy + vShape.z;
	float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - vShape.z;
	return vColor * (1.0 - smoothstep(-vShape.w, vShape.w, outside));
}
#elif defined(GLYPH)
vec4 shade() {
	return vColor * texelFetch(image, ivec2(vAt), 0).r;
}
#elif defined(BLOB)
vec4 shade() {
	float inside = max(1.0 - dot(vAt, vAt), 0.0);
	return vColor * inside * inside;
}
#elif defined(SMOOTH)
// Blur along edges and not across them, after Lottes's FXAA. vShape.xy is a texel's size.
float brightness(vec2 at) {
	return dot(textureLod(image, at, 0.0).rgb, vec3(0.4, 0.45, 0.15));
}

vec4 shade() {
	vec2 at = gl_FragCoord.xy * vShape.xy, corner = 0.5 * vShape.xy;
	float rising = brightness(at + corner) - brightness(at - corner);
	corner.x = -corner.x;
	float falling = brightness(at + corner) - brightness(at - corner);
	vec2 along = vec2(rising + falling, falling - rising);
	float contrast = max(abs(along.x), abs(along.y));
	along *= min(0.5 / (min(abs(along.x), abs(along.y)) + 0.02), 1.5 / (contrast + 1e-4)) * vShape.xy;
	vec3 blurred = 0.5 * (textureLod(image, at + along, 0.0).rgb + textureLod(image, at - along, 0.0).rgb);
	return vec4(blurred, 1.0) * 0.75 * smoothstep(0.05, 0.14, contrast);
}
#else
vec4 shade() {
	return vColor;
}
#endif

void main() {
	pixel = shade();
}
