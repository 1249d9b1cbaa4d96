#include "scene.glsl"
#include "record.glsl"

flat out float vOpacity;
#ifdef CUTOUT
out vec4 vUV;
flat out float vCutoff;
#endif

void main() {
	Vertex v = findVertex();
#ifdef FROM_EYE
	gl_Position = fromEyeToClip * vec4(fromEye(v.position, placement(v)), 1.0);
#else
	gl_Position = worldToShadow * vec4(vec4(v.position, 1.0) * placement(v), 1.0);
#endif
#if defined(CUTOUT)
	vOpacity = record(v, STATE).y;
	vUV = v.uv;
	vCutoff = v.finish.w / max(v.color.a, 1e-4);
#elif defined(STIPPLE)
	vOpacity = v.color.a * record(v, STATE).y;
#else
	vOpacity = 1.0;
#endif
}
