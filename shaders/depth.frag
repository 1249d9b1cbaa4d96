flat in float vOpacity;
#ifdef CUTOUT
in vec4 vUV;
flat in float vCutoff;

#include "maps.glsl"
#endif

#ifdef AROUND_BOX
#include "box.glsl"
in vec3 vWorld;
#endif

void main() {
#ifdef AROUND_BOX
	if (intoBox(vWorld) > OVERLAP) {
		discard;
	}
#endif
#ifdef CUTOUT
	if (texture(colorMap, uvOf(COLOR_SLOT)).a < vCutoff) {
		discard;
	}
#endif
#ifdef STIPPLE
	// What is see-through shades every other column, which filtering turns into half a shadow.
	if (vOpacity < 0.1 || (vOpacity < 0.75 && (int(gl_FragCoord.x) & 1) == 0)) {
		discard;
	}
#endif
}
