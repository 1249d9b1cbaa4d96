// Where a vertex lies in the three cascades of the sun's shadow.
out vec3 vShadow;
out vec3 vFarShadow;
out vec3 vLandShadow;

void findShadows(vec3 world, vec3 normal) {
	// Look the shadow up a little off the surface, on the sun's side, so that it doesn't shade itself.
	vec3 lift = normal * sign(dot(normal, sun.xyz)) * 2.2 + sun.xyz * 1.5;
	vShadow = (worldToShadow * vec4(world + lift * shadowTexels.x, 1.0)).xyz * 0.5 + 0.5;
	vFarShadow = (worldToFarShadow * vec4(world + lift * shadowTexels.y, 1.0)).xyz * 0.5 + 0.5;
	vLandShadow = (worldToLandShadow * vec4(world + lift * shadowTexels.z, 1.0)).xyz * 0.5 + 0.5;
}
