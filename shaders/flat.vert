// Shapes that were laid out on the CPU. The layout mirrors flatVertex in package render.
layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 at;
layout(location = 3) in vec4 shape;

centroid out vec4 vColor;
noperspective out vec2 vAt;
flat out vec4 vShape;

void main() {
	gl_Position = clip;
	vColor = color;
	vAt = at;
	vShape = shape;
}
