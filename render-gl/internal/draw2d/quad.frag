// Colours are sRGB with premultiplied alpha, unless the target is LINEAR.

flat in vec4 tint;
out vec4 result;

#if defined(SHAPE)
in vec2 point;
flat in vec2 radii;
flat in vec3 outline;

// edgeDistance is negative inside. The id pass in package render has the same function.
float edgeDistance(vec2 p) {
	if (outline.z != 0.0) {
		p = max(p, 1e-4);
		float k = length(p / radii);
		return k * (k - 1.0) / length(p / (radii * radii));
	}
	vec2 beyond = p - radii + outline.x;
	return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - outline.x;
}
#elif defined(SAMPLED)
uniform sampler2D sheet;
in vec2 uv;
flat in vec4 uvRange;
#endif

#if defined(CUSTOM)
in vec2 across;

vec4 straight(vec4 c) { return vec4(c.rgb / max(c.a, 1e-5), c.a); }

vec4 picture(vec2 at) {
#if defined(SAMPLED)
	vec2 edge = 0.5 / vec2(textureSize(sheet, 0));
	return straight(texture(sheet, clamp(mix(uvRange.xy - edge, uvRange.zw + edge, at), uvRange.xy, uvRange.zw)));
#else
	return vec4(1.0);
#endif
}
#endif

void main() {
	result = tint;
#if defined(SHAPE)
	float d = edgeDistance(abs(point));
	float hole = outline.y > 0.0 ? clamp(0.5 - d - outline.y, 0.0, 1.0) : 0.0;
	result *= clamp(0.5 - d, 0.0, 1.0) - hole;
#elif defined(GLYPH)
	result *= texture(sheet, clamp(uv, uvRange.xy, uvRange.zw)).r;
#elif defined(SAMPLED)
	result *= texture(sheet, clamp(uv, uvRange.xy, uvRange.zw));
#endif
#if defined(CUSTOM)
	Surface s = Surface(straight(result), vec3(0.0), vec3(0.0, 0.0, 1.0), 0.0, 1.0, across, vec3(gl_FragCoord.xy, 0.0));
	surface(s);
	result = vec4(s.color.rgb + s.emissive, 1.0) * clamp(s.color.a, 0.0, 1.0);
#endif
#if defined(LINEAR)
	vec3 c = result.rgb / max(result.a, 1e-5);
	result.rgb = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)) * result.a;
#endif
}
