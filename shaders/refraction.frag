// What is behind glass, as its near face bends the view. The picture has been tone-mapped already.
#include "scene.glsl"

in vec3 vFromEye;
centroid in vec3 vNormal;
centroid in vec4 vColor;
flat in vec4 vSize;

uniform sampler2D image;
uniform sampler2D depths;

out vec4 pixel; // premultiplied

const vec3 INDICES = vec3(1.48, 1.5, 1.525); // of red, green and blue

// behind returns where in the picture a bent ray lands. What is in front of the glass can't be seen through it.
vec2 behind(vec3 bent, vec2 straight) {
	// A pane's far face would undo the bend. Taking it as thicker lets each shard shift the view its own way.
	float depth = clamp(3.0 * min(vSize.x, min(vSize.y, vSize.z)), 0.2, 0.5);
	vec4 clip = fromEyeToClip * vec4(vFromEye + bent * depth, 1.0);
	vec2 at = clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
	return textureLod(depths, at, 0.0).r < gl_FragCoord.z ? straight : at;
}

void main() {
	vec3 ray = normalize(vFromEye), n = vNormal * inversesqrt(dot(vNormal, vNormal) + 1e-12);
	vec2 straight = gl_FragCoord.xy / vec2(textureSize(image, 0));
	vec3 seen;
	for (int i = 0; i < 3; i++) {
		seen[i] = textureLod(image, behind(refract(ray, n, 1.0 / INDICES[i]), straight), 0.0)[i];
	}
	vec3 hue = vColor.rgb / max(max(vColor.r, vColor.g), max(vColor.b, 1e-3));
	float slant = 1.0 - abs(dot(n, ray)); // a longer way through takes on more of the colour
	pixel = vec4(seen * mix(vec3(1.0), sqrt(hue), 0.35 + 0.5 * slant), 1.0) * vSize.w;
}
