#include "scene.glsl"
#include "record.glsl"

out vec3 vFromEye;
out vec3 vNormal;
out vec3 vShadow;
out vec4 vColor;
#ifndef GROUND
out vec2 vUV;
out vec3 vLocal;
flat out vec3 vSize;
flat out vec4 vFinish; // metallic, roughness, interior, heat
#endif
#ifdef CUTOUT
flat out vec2 vCutout; // the least texture alpha that is drawn, and the piece's opacity
#endif
#ifdef EMISSIVE
flat out vec3 vEmission;
#endif

void main() {
	mat3x4 place = placement();
	vec3 world = vec4(position, 1.0) * place;
	vec4 state = record(STATE);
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

	// Look the shadow up a little off the surface, on the sun's side, so that it doesn't shade itself.
	vec3 lift = vNormal * sign(dot(vNormal, sun.xyz)) * 2.2 + sun.xyz * 1.5;
	vShadow = (worldToShadow * vec4(world + lift * eye.w, 1.0)).xyz * 0.5 + 0.5;

#ifdef CUTOUT
	vCutout = vec2(finish.w / max(color.a, 1e-4), state.y);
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
	vec4 cut = record(CUT_PLANE);
	bool onCut = abs(dot(cut.xyz, position) - cut.w) <= state.z && abs(dot(cut.xyz, normal.xyz)) > 0.98;
#endif
	vUV = uv;
	vLocal = position;
	vSize = record(GRAIN_SIZE).xyz;
	vFinish = vec4(finish.xyz, onCut ? state.x * finish.z : 0.0);
#endif
}
