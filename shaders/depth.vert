#include "scene.glsl"
#include "record.glsl"

flat out float vOpacity;

void main() {
	vec4 world = vec4(vec4(position, 1.0) * placement(), 1.0);
#ifdef FROM_EYE
	gl_Position = worldToClip * world;
#else
	gl_Position = worldToShadow * world;
#endif
	vOpacity = color.a * record(STATE).y;
}
