// One instance is a frame.Quad; its four vertices are a strip.

layout(location = 0) in vec3 origin;
layout(location = 1) in vec4 edges; // across, then down
layout(location = 2) in uvec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in uvec4 fill; // the picture, the flags, and the two halves of the detail

uniform sampler2D ogLoose;

// onTarget is an edge in pixels, at a depth w.
vec2 onTarget(vec2 edge, float w) { return (ogToClip * vec4(edge, 0.0, 0.0)).xy * ogHalfTarget / w; }

// placeShape returns the corner, moved out to leave a pixel of room for the soft edge.
vec2 placeShape(vec2 corner, float w) {
	vec2 size = max(vec2(length(onTarget(edges.xy, w)), length(onTarget(edges.zw, w))), 1e-6);
	corner += (2.0 * corner - 1.0) / size;
	ogAt = (corner - 0.5) * size;
	ogArea = vec4(size / 2.0, vec2(source.xy) / 65535.0 * min(size.x, size.y) / 2.0);
	ogPage.x = float(source.z);
	return corner;
}

// cleanLevels is how many smaller levels of a picture keep a region of it apart from the rest.
float cleanLevels(OgPlace place) {
	if (source.xy == uvec2(0u) && vec2(source.zw) == place.size) return float(place.levels);
	uint bits = source.x | source.y | source.z | source.w;
	return OG_FILLED(OG_LOOSE) ? 0.0 : min(round(log2(float(bits & (~bits + 1u)))), float(place.levels));
}

// placePicture finds the quad's texels, of which about so many fall on a pixel.
void placePicture(vec2 corner, float shrink) {
	OgPlace place = OgPlace(vec2(0.0), vec2(65536.0), 0, 0); // a glyph's
	if (OG_FILLED(OG_PACKED)) place = ogPlaceAt(2 * int(fill.x));
	if (OG_FILLED(OG_LOOSE)) place = OgPlace(vec2(0.0), vec2(textureSize(ogLoose, 0)), 0, 16);
	vec4 region = vec4(source);
	float lod = 0.0;
#if defined(OG_MIPMAPS)
	if (OG_HAS(OG_SMOOTH)) lod = clamp(log2(shrink), 0.0, cleanLevels(place));
#endif

	// Staying half a texel inside keeps neighbours out.
	vec2 least = min(region.xy + 0.5, place.size - 0.5);
	vec2 most = max(min(region.xy + region.zw, place.size) - 0.5, least);
	ogArea = place.corner.xyxy + vec4(least, most);
	ogAt = place.corner + region.xy + corner * region.zw;
	ogPage = vec2(float(place.page), lod);
#if OG_ANY(OG_TRIANGLE) || defined(OG_CUSTOM)
	ogRegion = vec4(place.corner + region.xy, region.zw);
#endif
#if defined(OG_NORMALS)
	OgPlace normals = ogPlaceAt(2 * int(fill.x) + 1);
	if (OG_FILLED(OG_PACKED) && normals.size.x > 0.0) ogToNormals = vec3(normals.corner - place.corner, float(normals.page));
#endif
}

#if OG_ANY(OG_TRIANGLE)
// placeTriangle reads its frame.Corners, and returns the index of its decoration.
int placeTriangle(int index, int vertex, float w) {
	vec4 first = ogLookUp(ogDetails, 5 * index + 3), last = ogLookUp(ogDetails, 5 * index + 4);
	vec2 uv = vertex == 0 ? first.xy : vertex == 1 ? first.zw : last.xy;
	mat2 texels = mat2((first.zw - first.xy) * vec2(source.zw), (last.xy - first.xy) * vec2(source.zw));
	mat2 perPixel = texels * inverse(mat2(onTarget(edges.xy - origin.xy, w), onTarget(edges.zw - origin.xy, w)));
	if (OG_FILLED(OG_PACKED | OG_LOOSE)) placePicture(uv, max(max(length(perPixel[0]), length(perPixel[1])), 1.0));
	ogAt = uv;
	ogSpan = vec4(min(min(first.xy, first.zw), last.xy), max(max(first.xy, first.zw), last.xy));
	ogSpan.zw = max(ogSpan.zw - 1e-5 * max(abs(ogSpan.zw), 1.0), ogSpan.xy); // so that a far edge does not wrap round
	ogTint = ogLookUp(ogDetails, 5 * index + vertex);
	return int(last.z);
}
#endif

#if OG_ANY(OG_DECORATED)
// decorate reads a frame.Decoration, for a vertex at a point in normalised device coordinates.
void decorate(int index, vec2 at) {
	int first = int(ogFirstDecoration) + 7 * index;
	vec4 a = ogLookUp(ogDetails, first), b = ogLookUp(ogDetails, first + 1), c = ogLookUp(ogDetails, first + 2);
	ogDecorationAt = vec4(a.xy * at.x + a.zw * at.y + b.xy, b.zw * at.x + c.xy * at.y + c.zw);
	ogStart = ogLookUp(ogDetails, first + 3);
	ogEnd = ogLookUp(ogDetails, first + 4);
	ogMaskArea = ogLookUp(ogDetails, first + 5);
	ogHow = ogLookUp(ogDetails, first + 6);
	if (ogHow.y >= 3.0) {
		OgPlace place = ogPlaceAt(2 * int(ogHow.z));
		ogMaskArea.xy = min(ogMaskArea.xy, place.size - 1.0);
		ogMaskArea = vec4(place.corner + ogMaskArea.xy, min(ogMaskArea.zw, place.size - ogMaskArea.xy));
		ogHow.z = float(place.page);
	}
}
#endif

void main() {
	int vertex = gl_VertexID & 3;
	int detail = int(fill.z | fill.w << 16);
	vec2 corner = vec2(float(vertex & 1), float(vertex >> 1));
	float w = (ogToClip * vec4(origin, 1.0)).w;
	vec2 across = onTarget(edges.xy, w), down = onTarget(edges.zw, w);
	ogFlags = int(fill.y);
	ogTint = vec4(color.rgb * color.a, color.a);
	ogAt = vec2(0.0);
	ogArea = vec4(0.0);
	ogPage = vec2(0.0);
#if defined(OG_CUSTOM)
	ogAcross = corner;
#endif
#if defined(OG_NORMALS)
	ogToNormals = vec3(-1.0);
	ogTangents = OG_HAS(OG_TRIANGLE) ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(normalize(across), -normalize(down));
#endif

	vec2 position;
	if (OG_HAS(OG_TRIANGLE)) {
#if OG_ANY(OG_TRIANGLE)
		detail = placeTriangle(detail, min(vertex, 2), w);
#endif
#if defined(OG_CUSTOM)
		ogAcross = ogAt;
#endif
		position = vertex == 0 ? origin.xy : vertex == 1 ? edges.xy : edges.zw;
	} else {
		if (OG_FILLED(OG_SHAPE)) {
			corner = placeShape(corner, w);
		} else if (OG_FILLED(OG_GLYPH | OG_PACKED | OG_LOOSE)) {
			placePicture(corner, max(float(source.z) / length(across), float(source.w) / length(down)));
		}
		position = origin.xy + corner.x * edges.xy + corner.y * edges.zw;
	}
	gl_Position = ogToClip * vec4(position, origin.z, 1.0);
#if OG_ANY(OG_DECORATED)
	if (OG_HAS(OG_DECORATED)) decorate(detail, gl_Position.xy / gl_Position.w);
#endif
}
