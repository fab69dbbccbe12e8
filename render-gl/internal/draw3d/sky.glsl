// The sky as it is seen, or with PREFILTER as a surface of some roughness reflects it.

uniform sampler2D sky;
in vec2 clip;
out vec4 result;

#ifdef PREFILTER
const int SAMPLES = 48;

vec3 reflected(vec3 n, float roughness) {
	vec2 size = vec2(textureSize(sky, 0));
	float texelAngle = 4.0 * PI / (size.x * size.y), a2 = pow(roughness, 4.0);
	if (roughness == 0.0) return textureLod(sky, equirectangular(n), max(log2(size.x / 1024.0), 0.0)).rgb;
	vec3 t = normalize(cross(abs(n.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), n)), b = cross(n, t);
	vec4 sum = vec4(0.0);
	for (int i = 0; i < SAMPLES; i++) { // GGX, along a golden spiral, each sample as blurred as it is far from the next
		float share = (float(i) + 0.5) / float(SAMPLES), turn = 2.39996323 * float(i);
		float cos2 = (1.0 - share) / (1.0 + (a2 - 1.0) * share), d = cos2 * (a2 - 1.0) + 1.0;
		vec3 l = reflect(-n, sqrt(1.0 - cos2) * (cos(turn) * t + sin(turn) * b) + sqrt(cos2) * n);
		float sampleAngle = 4.0 * PI * d * d / (a2 * float(SAMPLES));
		sum += max(dot(n, l), 0.0) * vec4(textureLod(sky, equirectangular(l), 0.5 * log2(sampleAngle / texelAngle)).rgb, 1.0);
	}
	return sum.rgb / sum.a;
}
#endif

void main() {
	vec3 ray = normalize((shot.pixelToRay * vec4(clip, 0.0, 1.0)).xyz);
#ifdef PREFILTER
	result = vec4(reflected(ray, shot.skyLevels), 1.0); // which here holds the roughness
#else
	result = vec4(min(shot.skyBrightness * textureLod(sky, equirectangular(inSky(ray)), 0.0).rgb, 256.0), 1.0);
#endif
}
