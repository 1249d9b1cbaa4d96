#include "volume.glsl"

uniform sampler3D volume;

flat out ivec4 vCell; // w: its case

// Each point is a cell.
void main() {
	ivec3 cell = ivec3(gl_VertexID % cells.x, gl_VertexID / cells.x % cells.y, gl_VertexID / (cells.x * cells.y));
	int solid = 0;
	for (int corner = 0; corner < 8; corner++) {
		solid |= int(texelFetch(volume, cell + cornerOffset(corner) + 1, 0).r < 0.0) << corner;
	}
	vCell = ivec4(cell, solid);
}
