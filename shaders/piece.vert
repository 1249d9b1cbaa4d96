#include "scene.glsl"
#include "record.glsl"
#include "cascades.glsl"

// Without centroid, multisampling extrapolates past the edge of a thin triangle, which sparkles.
out vec3 vFromEye;
centroid out vec3 vNormal;
centroid out vec4 vColor;
#ifndef GROUND
out vec4 vUV;
out vec3 vLocal;
flat out vec4 vSize; // w: the piece's opacity
flat out vec4 vFinish; // metallic, roughness, interior, heat
#endif
#ifdef CUTOUT
flat out float vCutoff; // the least texture alpha that is drawn
#endif
#ifdef EMISSIVE
flat out vec3 vEmission;
#endif
#ifdef PAVED
out vec4 vPaving;
#endif

void main() {
	ivec2 owner = findOwner();
	mat3x4 place = placement(owner);
	vec3 world = vec4(position, 1.0) * place;
	vec4 state = record(owner, STATE);
	gl_Position = worldToClip * vec4(world, 1.0);
	vFromEye = world - eye.xyz;
#ifdef SKINNED
	// Bones may stretch, so normals turn by the cofactors.
	vec3 x = place[0].xyz, y = place[1].xyz, z = place[2].xyz;
	vec3 turned = normal.xyz * mat3(cross(y, z), cross(z, x), cross(x, y));
	vNormal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
#else
	vNormal = vec4(normal.xyz, 0.0) * place;
#endif
	vColor = vec4(color.rgb, color.a * state.y);
	findShadows(world, vNormal);

#ifdef CUTOUT
	vCutoff = finish.w / max(color.a, 1e-4);
#endif
#ifdef PAVED
	vPaving = vec4(position.xz, normal.y, state.w);
#endif
#ifdef EMISSIVE
	// Drivers scale a short in one of two ways, half a step apart.
	vec3 root = vec3((ivec3(normal.w * 32767.0 + 0.25) >> ivec3(0, 5, 10)) & 31) / 31.0;
	vEmission = root * root;
#endif
#ifndef GROUND
#ifdef SKINNED
	bool onCut = true; // a cut made in a pose is not flat in the bind pose
#else
	vec4 cut = record(owner, CUT_PLANE);
	bool onCut = abs(dot(cut.xyz, position) - cut.w) <= state.z && abs(dot(cut.xyz, normal.xyz)) > 0.98;
#endif
	vUV = uv;
	vLocal = position;
	vSize = vec4(record(owner, GRAIN_SIZE).xyz, state.y);
	vFinish = vec4(finish.xyz, onCut ? state.x * finish.z : 0.0);
#endif
}
