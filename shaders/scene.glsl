// What is the same for a whole frame. It mirrors sceneBlock in package render.
layout(std140) uniform Scene {
	mat4 worldToClip;
	mat4 worldToShadow; // to the sun's clip space
	mat4 worldToFarShadow;
	mat4 clipToRay;
	vec4 eye;           // w: the width of a shadow texel, in metres
	vec4 sun;           // towards the sun; w: the width of a shadow texel, in UV
	vec4 focus;         // the centre of the contact map; w: one over its half width
	vec4 tint;          // multiplies all light; w: the angle that a pixel spans
	vec4 air;           // x: the range at which haze starts; y: one over how much further the ground is gone; z: the width of a far shadow texel
};
