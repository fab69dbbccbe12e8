// One instance is a frame.Sector, a triangle with its first corner at a light.

layout(location = 0) in vec4 placing; // its centre and its axis
layout(location = 1) in vec4 corners;
layout(location = 2) in vec4 shine;   // its colour and its height
layout(location = 3) in vec4 beam;    // the outer and inner cosines, the lamp's radius, and the picture
layout(location = 4) in vec2 shading; // its first edge, and how many it has

out vec4 point; // from the centre: in the world, and then in the light's own unit circle
flat out vec4 color, cone, area;
flat out ivec2 edges;
#if defined(OG_NORMALS)
out vec2 offset; // the same, on the target
#endif

void main() {
	vec2 p = gl_VertexID == 0 ? vec2(0.0) : gl_VertexID == 1 ? corners.xy : corners.zw;
	vec2 axis = placing.zw;
	point = vec4(p, dot(axis, p), axis.x * p.y - axis.y * p.x);
	color = shine;
	cone = vec4(beam.xyz, -1.0); // the last is the picture's page
	area = vec4(0.0);
	if (beam.w != 0.0) {
		OgPlace place = ogPlaceAt(2 * int(beam.w));
		area = vec4(place.corner, place.size);
		cone.w = float(place.page);
	}
	edges = ivec2(shading.x, shading.x + shading.y);
#if defined(OG_NORMALS)
	offset = (ogToClip * vec4(p, 0.0, 0.0)).xy * ogHalfTarget;
#endif
	gl_Position = vec4((ogToClip * vec4(placing.xy + p, 0.0, 1.0)).xy, 0.0, 1.0);
}
