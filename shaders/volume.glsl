// The grid of a terrain preview. Its texture has a margin of one sample all round, for normals.
uniform ivec3 cells;
uniform vec3 origin;
uniform float cellSize;

ivec3 cornerOffset(int corner) {
	return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}
