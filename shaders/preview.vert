#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

#ifdef DEPTH
flat out float vOpacity;
#else
out vec3 vFromEye;
centroid out vec3 vNormal;
#include "cascades.glsl"
centroid out vec4 vColor;
#endif

// Close to the real ground's colours, so that little changes when that takes over.
const vec3 GRASS = vec3(0.16, 0.25, 0.07);
const vec3 SOIL = vec3(0.17, 0.095, 0.045);
const vec3 ROCK = vec3(0.3, 0.265, 0.225);

void main() {
#ifdef FROM_SUN
	gl_Position = worldToShadow * vec4(position, 1.0);
#else
	gl_Position = fromEyeToClip * vec4(position - eye.xyz, 1.0);
#endif

#ifdef DEPTH
	vOpacity = 1.0;
#else
	vFromEye = position - eye.xyz;
	vNormal = normal;
	vec3 rock = ROCK * (1.0 + 0.14 * sin(1.3 * position.y + 0.07 * (position.x + position.z)));
	vec3 bare = mix(rock, SOIL, smoothstep(0.5, 0.66, normal.y));
	vColor = vec4(mix(bare, GRASS, smoothstep(0.66, 0.8, normal.y)), 1.0);
	findShadows(position, normal);
#endif
}
