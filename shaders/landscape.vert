#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal; // w: the y of the untouched ground's
layout(location = 2) in float depth; // under the untouched ground

#if defined(DEPTH) && defined(AROUND_BOX)
out vec3 vWorld;
#endif
#ifdef DEPTH
flat out float vOpacity;
#else
out vec3 vFromEye;
centroid out vec3 vNormal;
centroid out vec2 vCover;
#include "cascades.glsl"
#endif

void main() {
#ifdef FROM_SUN
	gl_Position = worldToShadow * vec4(position, 1.0);
#else
	gl_Position = fromEyeToClip * vec4(position - eye.xyz, 1.0);
#endif

#ifdef DEPTH
	vOpacity = 1.0;
#ifdef AROUND_BOX
	vWorld = position;
#endif
#else
	vFromEye = position - eye.xyz;
	vNormal = normal.xyz;
	vCover = vec2(depth, normal.w);
	findShadows(position, normal.xyz);
#endif
}
