// One pass over a whole picture. Which one is the name that is defined; a, b and c are its settings.

layout(std140) uniform Pass { vec4 a, b, c; } pass;
uniform sampler2D source, second, third;
in vec2 vUV;
out vec4 result;

vec4 picture(vec2 uv) { return texture(source, uv); }

#if defined(CUSTOM)
void main() { result = vec4(post(vUV).rgb, 1.0); }

#elif defined(COPY)
void main() { result = picture(vUV); }

#elif defined(SMOOTH) // Lottes's FXAA, in its short form
float luma(vec4 c) { return dot(c.rgb, vec3(0.3, 0.59, 0.11)); }
vec4 tap(vec2 offset) { return textureLod(source, vUV + offset / vec2(textureSize(source, 0)), 0.0); }

void main() {
	result = tap(vec2(0.0));
	vec4 corners = vec4(luma(tap(vec2(-0.5))), luma(tap(vec2(0.5, -0.5))), luma(tap(vec2(-0.5, 0.5))), luma(tap(vec2(0.5))));
	float here = luma(result);
	float least = min(here, min(min(corners.x, corners.y), min(corners.z, corners.w)));
	float most = max(here, max(max(corners.x, corners.y), max(corners.z, corners.w)));
	if (most - least < max(0.03, 0.1 * most)) return;
	vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
	along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.25 * most + 0.004), -8.0, 8.0);
	vec4 near = 0.5 * (tap(along / 6.0) + tap(-along / 6.0)), far = 0.5 * near + 0.25 * (tap(along / 2.0) + tap(-along / 2.0));
	result = luma(far) < least || luma(far) > most ? near : far;
}

#elif defined(SHRINK) // a.x: the light that does not spill; a.y: the exposure
vec4 spilt(vec2 uv) {
	vec3 light = picture(uv).rgb * pass.a.y;
	if (pass.a.x == 0.0) return vec4(light, 1.0);
	// Weighing bright taps less keeps one glint from flashing as it crosses pixels.
	float peak = max(light.r, max(light.g, light.b));
	return vec4(light * max(peak - pass.a.x, 0.0) / max(peak, 1e-4), 1.0) / (1.0 + 0.1 * peak);
}

void main() {
	vec2 d = 1.0 / vec2(textureSize(source, 0));
	vec4 sum = 4.0 * spilt(vUV) + spilt(vUV + d) + spilt(vUV - d) + spilt(vUV + vec2(d.x, -d.y)) + spilt(vUV - vec2(d.x, -d.y));
	result = sum / sum.a;
}

#elif defined(GROW)
void main() {
	vec2 d = 0.5 / vec2(textureSize(source, 0));
	result = (picture(vUV + vec2(2.0 * d.x, 0.0)) + picture(vUV - vec2(2.0 * d.x, 0.0)) + picture(vUV + vec2(0.0, 2.0 * d.y)) + picture(vUV - vec2(0.0, 2.0 * d.y)) +
		2.0 * (picture(vUV + d) + picture(vUV - d) + picture(vUV + vec2(d.x, -d.y)) + picture(vUV - vec2(d.x, -d.y)))) / 12.0;
}

#elif defined(TONE) // a: exposure, bloom, curve, the outline's width; b: background, the outline's scale; c: its colour, perspective
vec3 neutral(vec3 light) { // the shoulder of Khronos's PBR Neutral, without its toe
	const float start = 0.8, room = 1.0 - start;
	float peak = max(light.r, max(light.g, light.b));
	if (peak <= start) return light;
	float top = 1.0 - room * room / (peak + room - start);
	return mix(vec3(top), light * top / peak, 1.0 / (0.15 * (peak - top) + 1.0));
}

vec3 filmic(vec3 light) { // Narkowicz's fit of ACES
	light *= 0.8;
	return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
}

// Depth is linear across any flat surface, so its second difference finds edges at any slant.
bool onOutline() {
	vec2 d = pass.a.w / vec2(textureSize(third, 0));
	float here = texture(third, vUV).r;
	float across = texture(third, vUV + vec2(d.x, 0.0)).r + texture(third, vUV - vec2(d.x, 0.0)).r;
	float down = texture(third, vUV + vec2(0.0, d.y)).r + texture(third, vUV - vec2(0.0, d.y)).r;
	bool inside = all(lessThan(abs(vUV - 0.5), 0.5 - d));
	return inside && max(across, down) - 2.0 * here > 0.02 * (pass.b.w + pass.c.w * (1.0 - here));
}

void main() {
	vec4 drawn = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
	vec3 light = drawn.rgb * pass.a.x;
#ifdef BLOOM
	light += texture(second, vUV).rgb * pass.a.y;
#endif
	vec3 toned = pass.a.z == 0.0 ? neutral(light) : pass.a.z == 1.0 ? filmic(light) : light;
	light = mix(toned, light, clamp((drawn.a - 1.0) * 64.0, 0.0, 1.0)); // an alpha of 1 + 1/64 marks an exact colour
	light = clamp(light + pass.b.rgb * max(1.0 - drawn.a, 0.0), 0.0, 1.0);
	result = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
#ifdef OUTLINE
	if (onOutline()) result.rgb = pass.c.rgb;
#endif
}

#elif defined(PALETTE) // a.x: how far dither may move a colour
void main() {
	const int bayer[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
	ivec2 at = ivec2(gl_FragCoord.xy);
	vec3 color = picture(vUV).rgb + pass.a.x * ((float(bayer[4 * (at.y & 3) + (at.x & 3)]) + 0.5) / 16.0 - 0.5);
	float least = 1e9;
	for (int i = 0; i < textureSize(second, 0).x; i++) {
		vec4 entry = texelFetch(second, ivec2(i, 0), 0);
		vec3 off = entry.rgb - color;
		float apart = dot(off * off, vec3(3.0, 4.0, 2.0));
		if (apart < least) {
			least = apart;
			result = entry;
		}
	}
}
#endif
