// Adds one light to the light map. Package frame has the same functions.

in vec4 point;
flat in vec4 color, cone, area;
flat in ivec2 edges;

layout(location = 0) out vec4 light; // that a flat surface gets
#if defined(OG_NORMALS)
in vec2 offset;
layout(location = 1) out vec4 lightX; // and how much more one gets for leaning along X
layout(location = 2) out vec4 lightY;
#endif

// hides is the share of the lamp that an edge hides. Its two ends are seen from the point:
// x runs sideways, and y from 0 here to 1 at the lamp.
float hides(vec2 x, vec2 y) {
	if (max(y.x, y.y) <= 0.0 || min(y.x, y.y) >= 1.0 || x.x * y.y >= x.y * y.x) return 0.0;
	vec2 between = clamp(y, 0.0, 1.0);
	if (between != y) x += (between - y) * (x.y - x.x) / (y.y - y.x);
	vec2 width = max(cone.z * between + ogPixel * (1.0 - between) * min(64.0 * between, 1.0), 1e-12);
	vec2 covered = smoothstep(-1.0, 1.0, x / width);
	return max(covered.y - covered.x, 0.0);
}

void main() {
	vec2 unit = point.zw;
	vec3 shine = color.rgb * smoothstep(cone.x, cone.y, unit.x / max(length(unit), 1e-6));
	if (cone.w < 0.0) {
		float fade = max(1.0 - dot(unit, unit), 0.0);
		shine *= fade * fade;
	} else {
		vec2 at = area.xy + clamp(vec2(1.0 + unit.x, 1.0 - unit.y) / 2.0 * area.zw, vec2(0.5), area.zw - 0.5);
		shine *= max(abs(unit.x), abs(unit.y)) < 1.0 ? ogPageTexel(at, cone.w, 0.0).rgb : vec3(0.0);
	}

	float nearness = inversesqrt(max(dot(point.xy, point.xy), 1e-12));
	vec2 away = point.xy * nearness, inwards = -away * nearness;
	float hidden = 0.0;
	for (int i = edges.x; i < edges.y && hidden < 1.0; i++) {
		vec4 edge = ogLookUp(ogDetails, i);
		hidden += hides(away.x * edge.yw - away.y * edge.xz, 1.0 + inwards.x * edge.xz + inwards.y * edge.yw);
	}
	shine *= max(1.0 - hidden, 0.0);

	light = vec4(shine, 0.0);
#if defined(OG_NORMALS)
	vec2 slope = -offset / max(length(offset), 1e-6) * min(length(unit) / max(color.a, 1e-3), 2.0);
	lightX = vec4(shine * slope.x, 0.0);
	lightY = vec4(shine * slope.y, 0.0);
#endif
}
