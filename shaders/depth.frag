flat in float vOpacity;
#ifdef CUTOUT
in vec2 vUV;
flat in float vCutoff;

uniform sampler2D baseColor;
#endif

void main() {
#ifdef CUTOUT
	if (texture(baseColor, vUV).a < vCutoff) {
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
