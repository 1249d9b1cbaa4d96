#include "scene.glsl"
#include "record.glsl"

flat out float vOpacity;

void main() {
	gl_Position = worldToShadow * vec4(vec4(position, 1.0) * placement(), 1.0);
	vOpacity = color.a * record(STATE).y;
}
