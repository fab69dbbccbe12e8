// One vertex is a render.Quad, drawn as the square point round it.

layout(location = 0) in vec3 origin;
layout(location = 1) in vec4 edges; // across, then down
layout(location = 2) in uvec4 source;
layout(location = 3) in vec4 color;

flat out vec4 tint;
flat out vec4 toUnit; // a matrix from gl_PointCoord to the quad's unit square
flat out vec2 shift;  // added after it
#if defined(SAMPLED)
flat out vec4 area;
#endif

void main() {
	vec2 across = (toClip * vec4(edges.xy, 0.0, 0.0)).xy * halfTarget;
	vec2 down = (toClip * vec4(edges.zw, 0.0, 0.0)).xy * halfTarget;
	vec4 corner = toClip * vec4(origin, 1.0);
	vec2 middle = corner.xy * halfTarget + (across + down) / 2.0;
	vec2 reach = abs(across) + abs(down);
	float side = max(max(reach.x, reach.y), 1.0);

	// A point whose centre is off the target would be dropped whole.
	vec2 inside = clamp(middle, 0.01 - halfTarget, halfTarget - 0.01);
	gl_Position = vec4(inside / halfTarget, corner.z, 1.0);
	gl_PointSize = side;

	mat2 m = inverse(mat2(across, down));
	toUnit = vec4(m[0], m[1]) * side;
	shift = m * (inside - middle - side / 2.0) + 0.5;
	tint = vec4(color.rgb * color.a, color.a);
#if defined(SAMPLED)
	area = vec4(source);
#endif
}
