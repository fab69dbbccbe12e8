// Colours are sRGB with premultiplied alpha, unless the target is OG_LINEAR.

uniform sampler2D ogLoose, ogGlyphs, ogLight, ogLightX, ogLightY;
out vec4 ogResult;

vec4 ogStraight(vec4 c) { return vec4(c.rgb / max(c.a, 1e-5), c.a); }

// ogOutline is how much of a pixel a shape covers, at a point from its centre. Package frame has the same function.
float ogOutline(vec2 p, vec4 area, bool ellipse) {
	p = max(abs(p), 1e-4);
	float outside;
	if (ellipse) {
		float k = length(p / area.xy);
		outside = k * (k - 1.0) / length(p / (area.xy * area.xy));
	} else {
		vec2 beyond = p - area.xy + area.z;
		outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - area.z;
	}
	float hole = area.w > 0.0 ? clamp(0.5 - outside - area.w, 0.0, 1.0) : 0.0;
	return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

// ogWithin is the point to sample for a texel of the quad's picture.
vec2 ogWithin(vec2 at) {
	at = clamp(at, ogArea.xy, ogArea.zw);
	// Where the samplers filter, the middle of a texel is still that texel alone.
	return OG_ANY(OG_SMOOTH | OG_DECORATED) && OG_HAS(OG_SHARP) ? floor(at) + 0.5 : at;
}

// ogLevel samples one level of a packed picture, or of another that lies some way from it, staying
// half a texel of that level inside.
vec4 ogLevel(vec2 at, vec2 shift, float page, float level) {
	float margin = (exp2(level) - 1.0) / 2.0;
	return ogPageTexel(max(min(at, ogArea.zw - margin), ogArea.xy + margin) + shift, page, level);
}

vec4 ogPacked(vec2 at, vec2 shift, float page) {
#if defined(OG_MIPMAPS)
	float level = floor(ogPage.y);
	vec4 finer = ogLevel(at, shift, page, level);
	return level == ogPage.y ? finer : mix(finer, ogLevel(at, shift, page, level + 1.0), ogPage.y - level);
#else
	return ogPageTexel(at + shift, page, 0.0);
#endif
}

vec4 ogTexel(vec2 at) {
	if (OG_FILLED(OG_PACKED)) return ogPacked(at, vec2(0.0), ogPage.x);
	if (OG_FILLED(OG_LOOSE)) return textureLod(ogLoose, at / vec2(textureSize(ogLoose, 0)), ogPage.y);
	if (OG_FILLED(OG_GLYPH)) return textureLod(ogGlyphs, at / vec2(textureSize(ogGlyphs, 0)), 0.0).rrrr;
	return vec4(1.0);
}

#if defined(OG_CUSTOM)
vec4 picture(vec2 uv) { return ogStraight(ogTexel(ogWithin(ogRegion.xy + uv * ogRegion.zw))); }
#endif

#if OG_ANY(OG_DECORATED)
float ogMask() {
	vec2 unit = ogDecorationAt.zw;
	if (ogHow.y < 3.0) return ogOutline((2.0 * unit - 1.0) * ogMaskArea.xy, ogMaskArea, ogHow.y == 2.0);
	if (any(greaterThan(abs(unit - 0.5), vec2(0.5)))) return 0.0;
	vec2 at = ogMaskArea.xy + clamp(unit * ogMaskArea.zw, vec2(0.5), ogMaskArea.zw - 0.5);
	return ogPageTexel(ogHow.y == 3.0 ? floor(at) + 0.5 : at, ogHow.z, 0.0).a;
}

vec4 ogDecoration() {
	float along = ogHow.x != 0.0 ? length(ogDecorationAt.xy) : ogDecorationAt.x;
	vec4 color = max(mix(ogStart, ogEnd, clamp(along, 0.0, 1.0)), 0.0);
	return ogHow.y == 0.0 ? color : color * abs(ogHow.w - ogMask());
}
#endif

#if defined(OG_LIT)
// ogLightAt is the light on a point of the quad's picture.
vec3 ogLightAt(vec2 at) {
	vec2 here = gl_FragCoord.xy / (2.0 * ogHalfTarget);
	vec3 light = textureLod(ogLight, here, 0.0).rgb;
#if defined(OG_NORMALS)
	if (ogToNormals.z >= 0.0) {
		vec3 normal = 2.0 * ogStraight(ogPacked(at, ogToNormals.xy, ogToNormals.z)).xyz - 1.0;
		vec2 lean = normal.x * ogTangents.xy + normal.y * ogTangents.zw;
		light = normal.z * light + lean.x * textureLod(ogLightX, here, 0.0).rgb + lean.y * textureLod(ogLightY, here, 0.0).rgb;
	}
#endif
	return ogAmbient.rgb + max(light, 0.0);
}
#endif

void main() {
	vec2 at = ogAt;
#if OG_ANY(OG_TRIANGLE)
	if (OG_HAS(OG_TRIANGLE)) at = ogRegion.xy + fract(clamp(at, ogSpan.xy, ogSpan.zw)) * ogRegion.zw;
#endif
	vec4 color = ogTint;
	if (OG_FILLED(OG_SHAPE)) {
		color *= ogOutline(at, ogArea, ogPage.x != 0.0);
	} else if (OG_FILLED(OG_GLYPH | OG_PACKED | OG_LOOSE)) {
		at = ogWithin(at);
		color *= ogTexel(at);
	}
#if OG_ANY(OG_DECORATED)
	if (OG_HAS(OG_DECORATED)) color *= ogDecoration();
#endif
#if defined(OG_CUSTOM)
	Surface s = Surface(ogStraight(color), vec3(0.0), vec3(0.0, 0.0, 1.0), 0.0, 1.0, ogAcross, vec3(gl_FragCoord.xy, 0.0));
	surface(s);
	color = vec4(s.color.rgb, 1.0) * clamp(s.color.a, 0.0, 1.0);
#endif
#if defined(OG_LIT)
	color.rgb = min(color.rgb * ogLightAt(at), color.a);
#endif
#if defined(OG_CUSTOM)
	color.rgb += s.emissive * color.a;
#endif
#if defined(OG_LINEAR)
	vec3 c = ogStraight(color).rgb;
	color.rgb = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)) * color.a;
#endif
#if defined(OG_GLOW)
	color.rgb *= ogAmbient.a;
#endif
	if (OG_HAS(OG_ADDITIVE)) color.a = 0.0;
	ogResult = color;
}
