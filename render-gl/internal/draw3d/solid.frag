// UVn, if defined, is the coordinates of texture n of the material.

in vec3 vPosition, vNormal;
in vec4 vTangent, vUV01, vUV23;
SHADING in vec4 vColor;
flat in vec3 vFinish;

uniform sampler2D colorMap, finishMap, normalMap, occlusionMap, emissiveMap, transmissionMap;

out vec4 result;

vec2 laid(int slot, vec2 uv) {
	return vec2(dot(material.uvRows[2 * slot].xyz, vec3(uv, 1.0)), dot(material.uvRows[2 * slot + 1].xyz, vec3(uv, 1.0)));
}

vec4 picture(vec2 uv) {
	vec4 c = texture(colorMap, laid(0, uv));
#ifdef DRAWN_TEXTURE
	c.rgb = mix(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, c.rgb));
#endif
	return c;
}

#ifdef UV2
vec3 bumped(vec3 n, float side) {
	vec2 uv = laid(2, UV2);
#ifdef TANGENTS
	vec3 along = vTangent.xyz, t = normalize(along - n * dot(n, along)), b = cross(n, t) * vTangent.w;
#else
	vec2 uvX = dFdx(uv), uvY = dFdy(uv);
	float det = uvX.x * uvY.y - uvY.x * uvX.y;
	vec3 along = (uvY.y * dFdx(vPosition) - uvX.y * dFdy(vPosition)) / det, down = (uvX.x * dFdy(vPosition) - uvY.x * dFdx(vPosition)) / det;
	if (det == 0.0) return n * side;
	vec3 t = normalize(along - n * dot(n, along)), b = cross(n, t);
	if (dot(b, down) > 0.0) b = -b;
#endif
	vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
	return normalize(mat3(t, b, n) * (bump * vec3(vec2(material.normalScale), 1.0))) * side;
}
#endif

// readMaps multiplies a surface and its finish by their textures.
void readMaps(inout Surface s, inout Finish f, vec3 outward, float side) {
#ifdef MIRROR
	vec4 seen = material.toMirror * vec4(vPosition, 1.0);
	s.color.rgb *= texture(colorMap, 0.5 + vec2(0.5, -0.5) * seen.xy / seen.w).rgb;
#endif
#ifdef UV0
	s.color *= picture(UV0);
#endif
#ifdef UV1
	vec4 texel = texture(finishMap, laid(1, UV1));
#ifdef GLOSSY
	f.specular *= texel.rgb;
	s.roughness = 1.0 - (1.0 - s.roughness) * texel.a;
#else
	s.metallic *= texel.b;
	s.roughness *= texel.g;
#endif
#endif
#ifdef UV2
	s.normal = bumped(outward, side);
#endif
#ifdef UV3
	f.occlusion = mix(1.0, texture(occlusionMap, laid(3, UV3)).r, material.occlusion);
#endif
#ifdef UV4
	s.emissive *= texture(emissiveMap, laid(4, UV4)).rgb;
#endif
#ifdef UV5
	f.transmission *= texture(transmissionMap, laid(5, UV5)).r;
#endif
}

// seenAs is the light that leaves a surface, premultiplied, with how much it hides of what is behind.
vec4 seenAs(Surface s, Finish f, vec3 toEye, vec3 facing) {
	s.normal = normalize(s.normal);
	s.metallic = clamp(s.metallic, 0.0, 1.0);
	s.roughness = clamp(s.roughness, 0.0, 1.0);
	float coverage = clamp(vFinish.z, 0.0, 1.0);
#ifdef BLEND
	coverage *= clamp(s.color.a, 0.0, 1.0);
#endif

	// Blending has one factor for all three colours, so a pass before this one takes out the differences.
	float hidden = coverage;
#ifdef GLASS
	vec3 behind = mix(vec3(1.0), clamp(transmitted(s, f, toEye), 0.0, 1.0), coverage);
	float most = max(behind.r, max(behind.g, behind.b));
#ifdef TINT
	return vec4((behind + 1e-4) / (most + 1e-4), 1.0);
#endif
	hidden = 1.0 - most;
#endif

#ifdef UNLIT
	vec3 light = s.color.rgb + s.emissive;
#else
	vec3 light = shade(s, f, toEye, facing) + s.emissive;
#endif
	// One NaN or infinity would spread over the whole picture in the bloom.
	light = any(isnan(light)) ? vec3(0.0) : clamp(light, 0.0, 256.0) * coverage;
#ifndef MIRROR
	light = mix(shot.fog * hidden, light, exp(-shot.fogDensity * distance(shot.position, vPosition)));
#endif
#ifdef EXACT_COLOR
	hidden += 1.0 / 64.0; // by which the tone map knows to leave it alone
#endif
	return vec4(light, hidden);
}

void main() {
	vec3 toEye = normalize(shot.eye.xyz - vPosition * shot.eye.w);
	float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef NORMALS
	vec3 outward = normalize(vNormal);
#else
	vec3 outward = cross(normalize(dFdx(vPosition)), normalize(dFdy(vPosition)));
	outward = normalize(faceforward(outward, -toEye, outward)) * side;
#endif
	Surface s = Surface(vColor, material.emissive, outward * side, vFinish.x, vFinish.y, vUV01.xy, vPosition);
	Finish f = Finish(material.specular, material.transmission, 1.0);
	readMaps(s, f, outward, side);
#ifdef CUSTOM
	surface(s);
#endif
#ifdef MASK
	if (s.color.a < material.cutoff) discard;
#endif
#ifdef DEPTH_ONLY
	result = vec4(0.0);
#else
	result = seenAs(s, f, toEye, outward * side);
#endif
}
