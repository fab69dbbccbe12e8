// One instance is a render.Quad; its four vertices are a strip.

layout(location = 0) in vec3 origin;
layout(location = 1) in vec4 edges; // across, then down
layout(location = 2) in uvec4 source;
layout(location = 3) in vec4 color;

flat out vec4 tint;
out vec2 across; // 0..1 over the quad, for custom shaders

#if defined(SHAPE)
out vec2 point;        // in pixels from the centre
flat out vec2 radii;   // half of the size, in pixels
flat out vec3 outline; // corner radius and stroke in pixels, and whether it is an ellipse
#elif defined(SAMPLED)
uniform sampler2D sheet;
out vec2 uv;
flat out vec4 uvRange;
#endif

float pixels(vec2 edge, float w) {
	return max(length((toClip * vec4(edge, 0.0, 0.0)).xy * halfTarget) / w, 1e-6);
}

void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
	across = corner;
	tint = vec4(color.rgb * color.a, color.a);
#if defined(SHAPE)
	float w = (toClip * vec4(origin, 1.0)).w;
	vec2 size = vec2(pixels(edges.xy, w), pixels(edges.zw, w));
	corner += (2.0 * corner - 1.0) / size; // a pixel of room for the soft edge
	radii = size / 2.0;
	point = (corner - 0.5) * size;
	outline = vec3(vec2(source.xy) / 65535.0 * min(radii.x, radii.y), source.z);
#elif defined(SAMPLED)
	vec2 texel = 1.0 / vec2(textureSize(sheet, 0));
	vec4 area = vec4(source);
	uv = (area.xy + corner * area.zw) * texel;
	// Staying half a texel inside keeps an atlas's neighbours out, under any filter.
	uvRange = vec4(area.xy + 0.5, area.xy + area.zw - 0.5) * texel.xyxy;
#endif
	gl_Position = toClip * vec4(origin.xy + corner.x * edges.xy + corner.y * edges.zw, origin.z, 1.0);
}
