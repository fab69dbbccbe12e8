// UVn, if defined, is the coordinates of texture n of the material.

in vec3 vPosition, vNormal;
in vec4 vTangent, vUV01, vUV23;
SHADING in vec4 vColor;
flat in vec2 vFinish;

uniform sampler2D colorMap, finishMap, normalMap, occlusionMap, emissiveMap;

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
	float occlusion = 1.0;
#ifdef MIRROR
	vec4 seen = material.toMirror * vec4(vPosition, 1.0);
	s.color.rgb *= texture(colorMap, 0.5 + vec2(0.5, -0.5) * seen.xy / seen.w).rgb;
#endif
#ifdef UV0
	s.color *= picture(UV0);
#endif
#ifdef UV1
	vec4 finish = texture(finishMap, laid(1, UV1));
	s.metallic *= finish.b;
	s.roughness *= finish.g;
#endif
#ifdef UV2
	s.normal = bumped(outward, side);
#endif
#ifdef UV3
	occlusion = mix(1.0, texture(occlusionMap, laid(3, UV3)).r, material.occlusion);
#endif
#ifdef UV4
	s.emissive *= texture(emissiveMap, laid(4, UV4)).rgb;
#endif
#ifdef CUSTOM
	surface(s);
#endif
#ifdef MASK
	if (s.color.a < material.cutoff) discard;
#endif
#ifndef DEPTH_ONLY
#ifdef UNLIT
	vec3 light = s.color.rgb + s.emissive;
#else
	vec3 light = shade(s, toEye, outward * side, occlusion) + s.emissive;
#endif
#ifndef MIRROR
	light = mix(shot.fog, light, exp(-shot.fogDensity * distance(shot.position, vPosition)));
#endif
	// One NaN or infinity would spread over the whole picture in the bloom.
	result = vec4(any(isnan(light)) ? vec3(0.0) : clamp(light, 0.0, 256.0), 1.0);
#ifdef BLEND
	result *= clamp(s.color.a, 0.0, 1.0);
#endif
#endif
}
