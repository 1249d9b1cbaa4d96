// What is the same for a whole frame. It mirrors sceneBlock in package render.
layout(std140) uniform Scene {
	mat4 fromEyeToClip; // points are taken relative to the eye, which keeps them exact far from the origin
	mat4 worldToShadow; // to the sun's clip space
	mat4 worldToFarShadow;
	mat4 worldToLandShadow;
	mat4 clipToRay;
	vec4 eye;
	vec4 sun;           // towards the sun; w: the width of a shadow texel, in UV
	vec4 focus;         // the centre of the contact map; w: one over its half width
	vec4 tint;          // multiplies all light; w: the angle that a pixel spans
	vec4 air;           // x: the range at which haze starts; y: one over how much further the ground is gone; z: 1 over a landscape
	vec4 shadowTexels;  // the width of each cascade's, in metres
};
