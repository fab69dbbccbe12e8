// Metallic-roughness shading: GGX with height-correlated Smith visibility, over Lambert.

uniform sampler2DArrayShadow shadowMaps;
uniform samplerCube skyLight;

// A point is pushed this many texels off its surface before it is looked up in a shadow map.
const float LIFT = 1.5;

float filterShadow(int map, vec3 p) {
	vec4 at = vec4(0.5 + vec2(0.5, -0.5) * p.xy, float(map), 0.5 + 0.5 * p.z);
	vec4 a = vec4(vec2(0.9, 0.35) * shot.shadowStep, 0.0, 0.0), b = vec4(-a.y, a.x, 0.0, 0.0);
	return 0.25 * (texture(shadowMaps, at + a) + texture(shadowMaps, at - a) + texture(shadowMaps, at + b) + texture(shadowMaps, at - b));
}

float unshadowed(Light light, vec3 position, vec3 normal) {
	int map = int(light.cone.z);
	if (light.direction.w == 0.0) { // the finest cascade that holds the point; the last fades out at its edge
		vec3 first = (shot.toShadow[map] * vec4(position, 1.0)).xyz, lift = mat3(shot.toShadow[map]) * normal * LIFT;
		vec4 fit = shot.shadowFit[map];
		int last = map + CASCADES - 1;
		for (int i = 0; i < CASCADES - 1; i++) {
			vec2 p = abs(first.xy * fit.y + fit.zw);
			if (max(p.x, p.y) > 0.97) fit = shot.shadowFit[++map];
		}
		vec3 p = first + lift * fit.x;
		p.xy = p.xy * fit.y + fit.zw;
		return mix(filterShadow(map, p), 1.0, map == last ? smoothstep(0.85, 0.98, max(abs(p.x), abs(p.y))) : 0.0);
	}
	vec3 away = position - light.position.xyz, size = abs(away);
	float reach = max(size.x, max(size.y, size.z));
	if (light.direction.w == 1.0) map += size.x == reach ? int(away.x < 0.0) : size.y == reach ? 2 + int(away.y < 0.0) : 4 + int(away.z < 0.0);
	vec4 p = shot.toShadow[map] * vec4(position + normal * (LIFT * shot.shadowFit[map].x * reach), 1.0);
	return filterShadow(map, p.xyz / p.w);
}

// arriving is how much of a light reaches a point, and from where.
float arriving(Light light, vec3 position, out vec3 toLight) {
	toLight = -light.direction.xyz;
	if (light.direction.w == 0.0) return 1.0;
	vec3 offset = light.position.xyz - position;
	float squared = max(dot(offset, offset), 1e-4), share = squared / (light.position.w * light.position.w);
	toLight = offset * inversesqrt(squared);
	float cone = clamp(dot(light.direction.xyz, -toLight) * light.cone.x + light.cone.y, 0.0, 1.0);
	return cone * cone * clamp(1.0 - share * share, 0.0, 1.0) / squared;
}

// directLight is pi times the reflectance equation, since our lights are in units of pi.
vec3 directLight(Surface s, vec3 toEye, vec3 facing, vec3 diffuse, vec3 f0, float nv) {
	float a = max(s.roughness * s.roughness, 0.003), a2 = a * a;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < shot.lightCount; i++) {
		Light light = shot.lights[i];
		vec3 toLight;
		float amount = arriving(light, s.position, toLight), nl = dot(s.normal, toLight), lit = nl;
		if (nl <= 0.0 || amount <= 0.0) continue;
#ifdef SHADOWS
		if (light.cone.w > 0.0) lit *= unshadowed(light, s.position, facing);
#endif
		if (shot.toonBands > 0.0) lit = ceil(lit * shot.toonBands - 0.2) / shot.toonBands;
		vec3 h = normalize(toLight + toEye);
		float nh = max(dot(s.normal, h), 0.0), d = nh * nh * (a2 - 1.0) + 1.0;
		float visibility = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
		float grazing = 1.0 - dot(toEye, h);
		vec3 fresnel = mix(f0, vec3(1.0), grazing * grazing * grazing * grazing * grazing);
		float gloss = a2 / (d * d) * visibility;
		if (shot.toonBands > 0.0) gloss = 4.0 * step(4.0, gloss);
		sum += light.color.rgb * (amount * lit) * ((1.0 - fresnel) * diffuse + fresnel * gloss);
	}
	return sum;
}

// skyDiffuse is what a white, matt surface shows under the sky.
vec3 skyDiffuse(vec3 n) {
	return max(shot.harmonics[0] + shot.harmonics[1] * n.y + shot.harmonics[2] * n.z + shot.harmonics[3] * n.x +
		shot.harmonics[4] * (n.x * n.y) + shot.harmonics[5] * (n.y * n.z) + shot.harmonics[6] * (3.0 * n.z * n.z - 1.0) +
		shot.harmonics[7] * (n.x * n.z) + shot.harmonics[8] * (n.x * n.x - n.y * n.y), 0.0).rgb;
}

// ambientLight is the split sum, with Karis's fit for the BRDF's integral. What single
// scattering loses comes back as in Fdez-Aguera's paper, so white stays white.
vec3 ambientLight(Surface s, vec3 toEye, vec3 diffuse, vec3 f0, float nv) {
	vec4 r = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
	vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * nv)) * r.x + r.y) + r.zw;
	vec3 single = f0 * fit.x + fit.y, average = f0 + (1.0 - f0) / 21.0;
	float lost = 1.0 - fit.x - fit.y;
	vec3 multiple = lost * single * average / (1.0 - average * lost);
	vec3 mirrored = mix(reflect(-toEye, s.normal), s.normal, s.roughness * s.roughness * s.roughness);
	vec3 glossy = textureLod(skyLight, inSky(mirrored), s.roughness * (shot.skyLevels - 1.0)).rgb;
	vec3 matt = skyDiffuse(shot.toonBands > 0.0 ? vec3(0.0, 1.0, 0.0) : inSky(s.normal));
	if (shot.toonBands > 0.0) glossy = matt;
	return shot.skyBrightness * (single * glossy + (multiple + diffuse * (1.0 - single - multiple)) * matt);
}

// Finish is what a material has besides its Surface.
struct Finish {
	vec3 specular; // what the part that is not metal reflects head on
	float transmission, occlusion;
};

// What is seen through glass is not blurred. Rough glass is milky instead: at most, this share stays matt.
const float FROST = 0.5;

// passing is the share of the matt light that goes through a surface.
float passing(Surface s, Finish f) { return f.transmission * (1.0 - FROST * s.roughness * s.roughness); }

// transmitted is the share of each colour behind a surface that comes through it.
vec3 transmitted(Surface s, Finish f, vec3 toEye) {
	float grazing = 1.0 - clamp(dot(s.normal, toEye), 0.1, 1.0); // a rim that hid all would sparkle
	vec3 fresnel = mix(f.specular, vec3(1.0), pow(grazing, 5.0));
	return passing(s, f) * (1.0 - s.metallic) * s.color.rgb * (1.0 - fresnel) * (1.0 - material.absorption.rgb);
}

vec3 shade(Surface s, Finish f, vec3 toEye, vec3 facing) {
	vec3 diffuse = s.color.rgb * (1.0 - s.metallic) * (1.0 - passing(s, f));
	vec3 f0 = mix(f.specular, s.color.rgb, s.metallic);
	float nv = clamp(dot(s.normal, toEye), 1e-3, 1.0);
	return directLight(s, toEye, facing, diffuse, f0, nv) + f.occlusion * ambientLight(s, toEye, diffuse, f0, nv);
}
