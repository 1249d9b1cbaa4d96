#include "scene.glsl"
#include "atmosphere.glsl"
#include "sunlight.glsl"
#include "grain.glsl"

in vec3 vFromEye;
in vec3 vNormal;
in vec3 vShadow;
in vec4 vColor;
in vec2 vUV;
in vec3 vLocal;
flat in vec3 vSize;
flat in vec4 vFinish;
#ifdef CUTOUT
flat in vec2 vCutout;
#endif
#ifdef EMISSIVE
flat in vec3 vEmission;
#endif

uniform sampler2D baseColor;

out vec4 pixel; // premultiplied

// highlight is GGX with Kelemen's visibility term, scaled by pi like the diffuse light.
float highlight(vec3 n, vec3 ray, float roughness) {
	vec3 halfway = normalize(sun.xyz - ray);
	float a = roughness * roughness, nh = saturate(dot(n, halfway)), lh = dot(sun.xyz, halfway);
	float lobe = a / (nh * nh * (a * a - 1.0) + 1.0);
	return min(lobe * lobe * 0.25 / max(lh * lh, 0.1), 60.0);
}

vec3 surroundings(vec3 ray, float roughness) {
	float height = abs(ray.y);
	vec3 sky = mix(vec3(1.05, 1.0, 0.95), LOW_SKY + 0.2, saturate(1.8 * height + 0.5 * roughness));
	vec3 land = GROUND_FILL * (1.3 - height);
	return mix(land, sky, saturate(0.5 + ray.y / (0.08 + 2.0 * roughness * roughness)));
}

vec3 fromTexture(vec3 c) {
#ifdef HIGH
	return c;
#else
	// The image is not marked as sRGB, because decoding each texel is slow in software.
	return c * c * (0.72 + 0.28 * c);
#endif
}

// ember cools from yellow through orange to a dull red.
vec3 ember(float heat) {
	float squared = heat * heat;
	return vec3(4.0, 1.2 * heat, 0.25 * squared) * squared;
}

void main() {
	float range = length(vFromEye);
	vec3 ray = vFromEye / range;
	vec3 n = vNormal * inversesqrt(dot(vNormal, vNormal) + 1e-12) * (gl_FrontFacing ? 1.0 : -1.0);
	float metallic = vFinish.x, roughness = max(vFinish.y, 0.12);
	float facing = abs(dot(n, ray));

	vec3 albedo = vColor.rgb;
	float coverage = 1.0;
#ifdef TEXTURED
	vec4 texel = texture(baseColor, vUV);
	albedo *= fromTexture(texel.rgb);
	coverage = texel.a;
#endif
	albedo = grain(albedo, vLocal, vSize, range * tint.w * inversesqrt(max(facing, 0.1)));

	float grazing = 1.0 - saturate(facing);
	grazing *= grazing * grazing * grazing * grazing;
	vec3 headOn = mix(vec3(0.04), albedo, metallic);
	vec3 fresnel = mix(headOn, max(headOn, 1.0 - roughness), 0.45 * grazing); // any more and silhouettes sparkle
	vec3 direct = SUNLIGHT * saturate(dot(n, sun.xyz)) * sunlit(vShadow);
	// A little light from the camera keeps shape in faces that the sun misses.
	vec3 diffuse = albedo * (1.0 - metallic) * (direct + ambient(n) + 0.1 * facing);
	vec3 gloss = direct * headOn * highlight(n, ray, roughness);
	vec3 mirrored = surroundings(reflect(ray, n), roughness);
	// The sky is the same all round, so without this a metal's walls and holes would all look alike.
	mirrored *= 1.0 + metallic * (0.9 * saturate(0.5 * direct.g) + 0.25 * facing - 0.65);
	// The glow replaces daylight, or it would only bleach a pale surface.
	vec3 glow = ember(vFinish.w) * (0.15 + dot(albedo, vec3(0.35)));
	diffuse *= 1.0 - 0.8 * vFinish.w;
#ifdef EMISSIVE
	glow += 2.5 * vEmission; // enough to stand out in daylight
#endif

#ifdef GLASS
	float rim = (1.0 - facing) * (1.0 - facing);
	float reflected = 0.06 + 0.75 * rim * rim + 0.15 * rim;
	float body = max(vColor.a, 0.6 * vFinish.z * sqrt(vColor.a));
	float alpha = saturate(body + (reflected + gloss.g + glow.g) * saturate(8.0 * vColor.a));
	vec3 light = (diffuse * body + mirrored * 1.5 * reflected + gloss + glow) / max(body + reflected, 0.05);
#else
	float alpha = vColor.a;
	vec3 light = diffuse + gloss + mirrored * fresnel + glow;
#endif
#ifdef CUTOUT
	if (coverage < vCutout.x) {
		discard;
	}
	alpha = vCutout.y;
#endif
#ifdef BLENDED
	if (coverage < 0.02) { // or it would hide what is drawn behind it later
		discard;
	}
	alpha *= coverage;
#endif
	pixel = vec4(display(throughHaze(light, ray, range)), 1.0) * alpha;
}
