// What the shaders of quads and of lights share. Users' code comes first, so our names start with og or OG.

layout(std140) uniform Space {
	mat4 ogToClip;
	vec2 ogHalfTarget;
	float ogFirstDecoration; // its place in ogDetails
	float ogPixel;           // for lights: the side of a pixel, in the world
	vec4 ogAmbient;          // its alpha scales all colours, which is how the glow pass blacks some out
};

uniform sampler2DArray ogPages;
uniform sampler2D ogPlaces, ogDetails;

// ogLookUp reads a device.Table.
vec4 ogLookUp(sampler2D table, int index) { return texelFetch(table, ivec2(index & 1023, index >> 10), 0); }

// OgPlace is where a picture lies in the pages.
struct OgPlace { vec2 corner, size; int page, levels; };

OgPlace ogPlaceAt(int index) {
	vec4 row = ogLookUp(ogPlaces, index);
	ivec2 both = ivec2(row.xy);
	return OgPlace(vec2(both & 4095), row.zw, both.x >> 12, both.y >> 12);
}

// ogPageTexel filters the pages at a point, in texels.
vec4 ogPageTexel(vec2 at, float page, float lod) {
	return textureLod(ogPages, vec3(at / vec2(textureSize(ogPages, 0).xy), page), lod);
}
