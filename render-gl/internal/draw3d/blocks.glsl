// The uniform blocks. uniforms.go has the same layouts.

const float PI = 3.14159265;

struct Light {
	vec4 position;  // w: its range
	vec4 direction; // w: 0 directional, 1 point, 2 spot
	vec4 color;
	vec4 cone; // the scale and offset that take a cosine to 0..1; its first shadow map, and how many
};

layout(std140) uniform Shot {
	mat4 viewProjection;
	mat4 pixelToRay; // from clip space to a direction in the sky
	vec4 eye;        // its position, or with a w of 0 the direction towards it
	vec3 position;
	float fogDensity;
	vec3 fog;
	float toonBands;
	vec2 skyTurn; // a cosine and a sine
	float skyBrightness;
	float skyLevels;
	vec4 harmonics[9];
	int lightCount;
	float shadowStep; // a texel, across a map
	Light lights[MAX_LIGHTS];
	mat4 toShadow[MAX_SHADOW_MAPS];
	vec4 shadowFit[MAX_SHADOW_MAPS]; // x: a texel in the world; for a cascade, the scale and offset from its light's first
} shot;

vec3 inSky(vec3 d) {
	return vec3(shot.skyTurn.x * d.x - shot.skyTurn.y * d.z, d.y, shot.skyTurn.y * d.x + shot.skyTurn.x * d.z);
}

vec2 equirectangular(vec3 d) {
	return vec2(atan(d.x, -d.z + 1e-9) / (2.0 * PI) + 0.5, acos(clamp(d.y, -1.0, 1.0)) / PI);
}
