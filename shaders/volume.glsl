// The grid of a terrain preview. Its texture has a margin of one sample all round, for normals.
// The samples of the ground as it is are followed, along z, by those of the untouched ground.
uniform ivec3 cells;
uniform vec3 origin;
uniform float cellSize;

ivec3 cornerOffset(int corner) {
	return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}
