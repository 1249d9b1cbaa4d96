#include "scene.glsl"
#include "record.glsl"

flat out float vOpacity;
#ifdef CUTOUT
out vec4 vUV;
flat out float vCutoff;
#endif

void main() {
	ivec2 owner = findOwner();
	vec4 world = vec4(vec4(position, 1.0) * placement(owner), 1.0);
#ifdef FROM_EYE
	gl_Position = worldToClip * world;
#else
	gl_Position = worldToShadow * world;
#endif
#if defined(CUTOUT)
	vOpacity = record(owner, STATE).y;
	vUV = uv;
	vCutoff = finish.w / max(color.a, 1e-4);
#elif defined(STIPPLE)
	vOpacity = color.a * record(owner, STATE).y;
#else
	vOpacity = 1.0;
#endif
}
