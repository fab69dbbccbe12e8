#ifdef COLORS
#define SHADING smooth
#else
#define SHADING flat
#endif

layout(std140) uniform Material {
	vec4 color;
	vec3 emissive;
	float cutoff;
	float metallic, roughness, normalScale, occlusion;
	vec3 specular;
	float transmission;
	vec4 absorption;
	vec4 uvRows[12]; // two for each texture
	mat4 toMirror;
	int vertices, targets;
} material;
