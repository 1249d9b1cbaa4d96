out vec4 pixel; // premultiplied

void main() {
#ifdef GROUND
	pixel = vec4(0.75, 0.95, 0.8, 1.0) * 0.22;
#else
	pixel = vec4(0.55, 0.95, 1.0, 1.0) * 0.4;
#endif
}
