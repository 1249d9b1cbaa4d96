#include "scene.glsl"
#include "atmosphere.glsl"
#include "sunlight.glsl"
#include "grain.glsl"
#include "paving.glsl"

in vec3 vFromEye;
centroid in vec3 vNormal;
centroid in vec4 vColor;
in vec4 vUV;
in vec3 vLocal;
flat in vec4 vSize;
flat in vec4 vFinish;
#ifdef CUTOUT
flat in float vCutoff;
#endif
#ifdef EMISSIVE
flat in vec3 vEmission;
#endif

#include "maps.glsl"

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
	vec3 land = GROUND_FILL * (1.6 - 0.8 * height);
	return mix(land, sky, saturate(0.5 + ray.y / (0.08 + 2.0 * roughness * roughness)));
}

// ember cools from yellow through orange to a dull red.
vec3 ember(float heat) {
	float squared = heat * heat;
	return vec3(4.0, 1.2 * heat, 0.25 * squared) * squared;
}

// Surface is a material at one pixel.
struct Surface {
	vec3 albedo, normal, emission;
	float coverage, metallic, roughness, openness;
};

Surface findSurface(vec3 ray, float range) {
	Surface s = Surface(vColor.rgb, vNormal * inversesqrt(dot(vNormal, vNormal) + 1e-12), vec3(0.0), 1.0, vFinish.x, vFinish.y, 1.0);
	float pixelWidth = range * tint.w * inversesqrt(max(abs(dot(s.normal, ray)), 0.1));
#ifdef COLOR_MAP
	vec4 texel = texture(colorMap, uvOf(COLOR_SLOT));
	s.albedo *= fromTexture(texel.rgb);
	s.coverage = texel.a;
#endif
#ifdef NORMAL_MAP
	s.normal = bumped(s.normal, vFromEye);
#endif
#ifdef METAL_ROUGH_MAP
	vec4 finish = texture(metalRoughMap, uvOf(METAL_ROUGH_SLOT));
	s.metallic *= finish.b;
	s.roughness *= finish.g;
#endif
#ifdef OCCLUSION_MAP
	s.openness = mix(1.0, texture(occlusionMap, uvOf(OCCLUSION_SLOT)).r, mapStrengths.y);
#endif
#ifdef EMISSIVE
	s.emission = 2.5 * vEmission; // enough to stand out in daylight
#endif
#ifdef EMISSIVE_MAP
	s.emission *= fromTexture(texture(emissiveMap, uvOf(EMISSIVE_SLOT)).rgb);
#endif
#if defined(GLASS) && defined(HIGH)
	// A crack in glass is rippled, like a shell.
	vec3 ripples = sin(vLocal.yzx * 70.0 + 5.0 * sin(vLocal.zxy * 23.0));
	s.normal = normalize(s.normal + 0.2 * vFinish.z * saturate(1.5 - 60.0 * pixelWidth) * ripples);
#endif
	s.albedo = paved(grain(s.albedo, vLocal, vSize.xyz, pixelWidth));
	s.normal *= gl_FrontFacing ? 1.0 : -1.0;
	s.roughness = max(s.roughness, 0.12);
	return s;
}

// lit returns the light that leaves a surface, and how much it hides of what is behind.
vec4 lit(Surface s, vec3 ray) {
	vec3 n = s.normal;
	float facing = abs(dot(n, ray));
	float grazing = 1.0 - saturate(facing);
	grazing *= grazing * grazing * grazing * grazing;
	vec3 headOn = mix(vec3(0.04), s.albedo, s.metallic);
	vec3 fresnel = mix(headOn, max(headOn, 1.0 - s.roughness), 0.45 * grazing); // any more and silhouettes sparkle
	vec3 direct = SUNLIGHT * saturate(dot(n, sun.xyz)) * sunlit();
	// A little light from the camera keeps shape in faces that the sun misses.
	vec3 diffuse = s.albedo * (1.0 - s.metallic) * (direct + (ambient(n) + 0.1 * facing) * s.openness);
	vec3 gloss = direct * headOn * highlight(n, ray, s.roughness);
	vec3 mirrored = surroundings(reflect(ray, n), s.roughness) * s.openness;
	// The sky is the same all round, so without this a metal's walls and holes would all look alike.
	mirrored *= 1.0 + s.metallic * (0.9 * saturate(0.5 * direct.g) + 0.25 * facing - 0.65);
	// The glow replaces daylight, or it would only bleach a pale surface.
	vec3 glow = ember(vFinish.w) * (0.15 + dot(s.albedo, vec3(0.35))) + s.emission;
	diffuse *= 1.0 - 0.8 * vFinish.w;
#ifdef GLASS
	float rim = (1.0 - facing) * (1.0 - facing);
	float reflected = 0.06 + 0.75 * rim * rim + 0.15 * rim;
	float body = max(vColor.a, 0.6 * vFinish.z * sqrt(vColor.a));
#ifdef HIGH
	// Refraction shows the glass and tints it, so less milkiness is needed.
	body *= mix(0.3, 1.0, max(vColor.a, vFinish.z));
	// Past the critical angle, a crack that is seen through the glass is a mirror.
	float silvered = gl_FrontFacing ? 0.0 : vFinish.z * (1.0 - smoothstep(0.6, 0.85, facing));
	reflected = mix(reflected, 0.9, silvered);
	mirrored += silvered * (0.5 + 0.5 * s.albedo);
#endif
	float alpha = saturate(body + (reflected + gloss.g + glow.g) * saturate(8.0 * vColor.a));
	return vec4((diffuse * body + mirrored * 1.5 * reflected + gloss + glow) / max(body + reflected, 0.05), alpha);
#else
	return vec4(diffuse + gloss + mirrored * fresnel + glow, vColor.a);
#endif
}

void main() {
	float range = length(vFromEye);
	vec3 ray = vFromEye / range;
	Surface s = findSurface(ray, range);
#ifdef UNLIT
	vec4 shown = vec4(toSRGB(s.albedo), vColor.a);
#else
	vec4 shown = lit(s, ray);
	shown.rgb = display(throughHaze(shown.rgb, ray, range));
#endif
#ifdef CUTOUT
	if (s.coverage < vCutoff) {
		discard;
	}
	shown.a = vSize.w;
#endif
#ifdef BLENDED
	if (s.coverage < 0.02) { // or it would hide what is drawn behind it later
		discard;
	}
	shown.a *= s.coverage;
#endif
	pixel = vec4(shown.rgb, 1.0) * shown.a;
}
