centroid in vec4 vColor; // premultiplied; light with no alpha adds
noperspective in vec2 vAt;
flat in vec4 vShape;

uniform sampler2D image;

out vec4 pixel;

#ifdef WINDOW
layout(origin_upper_left) in vec4 gl_FragCoord; // as its copy is upside down
#endif

#ifdef STRETCHED
const float FAINTEST_EDGE = 0.11;
#else
const float FAINTEST_EDGE = 0.16;
#endif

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
#elif defined(FIND_EDGES)
// One texel a pixel is enough: each pixel of a 2x2 quad reads outwards, so
// that the derivatives span the quad and all its neighbours.
vec4 shade() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	vec3 change = fwidth(texelFetch(image, clamp(at + 2 * (at & 1) - 1, ivec2(0), ivec2(vShape.zw) - 1), 0).rgb);
	if (max(change.r, max(change.g, change.b)) < FAINTEST_EDGE) {
		discard;
	}
	return vec4(0.0);
}
#elif defined(SMOOTH)
// Blur along edges and not across them, after Lottes's FXAA. vShape is a texel's size and the image's.
vec3 across(vec2 at, vec2 offset) {
	return textureLod(image, at + offset, 0.0).rgb - textureLod(image, at - offset, 0.0).rgb;
}

vec4 shade() {
	vec2 at = gl_FragCoord.xy * vShape.xy;
	vec3 up = across(at, 0.5 * vShape.xy), down = across(at, vec2(-0.5, 0.5) * vShape.xy);
	// Measure along the colour that changes most, since red on green may be of one brightness.
	vec3 axis = dot(up, up) > dot(down, down) ? up : down;
	axis *= 0.6 * inversesqrt(dot(axis, axis) + 1e-6);
	float rising = dot(up, axis), falling = dot(down, axis);
	vec2 along = vec2(rising + falling, falling - rising);
	float contrast = max(abs(along.x), abs(along.y));
	along *= min(0.5 / (min(abs(along.x), abs(along.y)) + 0.02), 1.5 / (contrast + 1e-4)) * vShape.xy;
	vec3 blurred = 0.5 * (textureLod(image, at + along, 0.0).rgb + textureLod(image, at - along, 0.0).rgb);
#ifdef STRETCHED
	// A picture that will be stretched needs its long, shallow steps spread further.
	blurred = 0.56 * blurred + 0.22 * (textureLod(image, at + 2.4 * along, 0.0).rgb + textureLod(image, at - 2.4 * along, 0.0).rgb);
	return vec4(blurred, 1.0) * 0.9 * smoothstep(0.03, 0.08, contrast);
#else
	return vec4(blurred, 1.0) * 0.75 * smoothstep(0.05, 0.14, contrast);
#endif
}
#else
vec4 shade() {
	return vColor;
}
#endif

void main() {
	pixel = shade();
}
