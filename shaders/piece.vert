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
	Vertex v = findVertex();
	mat3x4 place = placement(v);
	vec4 state = record(v, STATE);
	vFromEye = fromEye(v.position, place);
	gl_Position = fromEyeToClip * vec4(vFromEye, 1.0);
#ifdef SKINNED
	// Bones may stretch, so normals turn by the cofactors.
	vec3 x = place[0].xyz, y = place[1].xyz, z = place[2].xyz;
	vec3 turned = v.normal * mat3(cross(y, z), cross(z, x), cross(x, y));
	vNormal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
#else
	vNormal = vec4(v.normal, 0.0) * place;
#endif
	vColor = vec4(v.color.rgb, v.color.a * state.y);
	findShadows(vFromEye + eye.xyz, vNormal);

#ifdef CUTOUT
	vCutoff = v.finish.w / max(v.color.a, 1e-4);
#endif
#ifdef PAVED
	vPaving = vec4(v.position.xz, v.normal.y, state.w);
#endif
#ifdef EMISSIVE
	vec3 root = vec3((ivec3(v.emission) >> ivec3(0, 5, 10)) & 31) / 31.0;
	vEmission = root * root;
#endif
#ifndef GROUND
#ifdef SKINNED
	bool onCut = true; // a cut made in a pose is not flat in the bind pose
#else
	vec4 cut = record(v, CUT_PLANE);
	bool onCut = abs(dot(cut.xyz, v.position) - cut.w) <= state.z && abs(dot(cut.xyz, v.normal)) > 0.98;
#endif
	vUV = v.uv;
	vLocal = v.position;
	vSize = vec4(record(v, GRAIN_SIZE).xyz, state.y);
	vFinish = vec4(v.finish.xyz, onCut ? state.x * v.finish.z : 0.0);
#endif
}
