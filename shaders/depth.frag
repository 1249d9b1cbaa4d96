flat in float vOpacity;

void main() {
#ifdef STIPPLE
	// What is see-through shades every other column, which filtering turns into half a shadow.
	if (vOpacity < 0.1 || (vOpacity < 0.75 && (int(gl_FragCoord.x) & 1) == 0)) {
		discard;
	}
#endif
}
