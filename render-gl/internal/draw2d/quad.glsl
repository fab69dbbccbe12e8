// What passes from the vertex shader of quads to the fragment shader, which define OG_VARYING.
// OG_FLAGS is the flags of the whole batch, so each batch runs only the code that it needs.

#define OG_PLAIN 1
#define OG_SHAPE 2
#define OG_GLYPH 4
#define OG_PACKED 8
#define OG_LOOSE 16
#define OG_SHARP 32
#define OG_SMOOTH 64
#define OG_ADDITIVE 128
#define OG_TRIANGLE 256
#define OG_DECORATED 512
#define OG_FILLS 31

#define OG_ANY(bits) ((OG_FLAGS & (bits)) != 0)
#define OG_HAS(bits) (OG_ANY(bits) && (ogFlags & (bits)) != 0)
#define OG_FILLED(bits) ((OG_FLAGS & OG_FILLS & ~(bits)) == 0 || OG_HAS(bits))

flat OG_VARYING int ogFlags;
OG_VARYING vec2 ogAt;        // a texel; of a shape, pixels from its centre; of a triangle, a share of its region
flat OG_VARYING vec4 ogArea; // the texels to stay within; of a shape, its half size, corner radius and stroke
flat OG_VARYING vec2 ogPage; // the page and the level of detail; of a shape, whether it is an ellipse

#if OG_ANY(OG_TRIANGLE)
OG_VARYING vec4 ogTint;
flat OG_VARYING vec4 ogSpan; // the least and the most of ogAt
#else
flat OG_VARYING vec4 ogTint;
#endif

#if OG_ANY(OG_TRIANGLE) || defined(OG_CUSTOM)
flat OG_VARYING vec4 ogRegion; // its corner and size, in texels
#endif

#if defined(OG_CUSTOM)
OG_VARYING vec2 ogAcross; // from 0 to 1 over the quad
#endif

#if OG_ANY(OG_DECORATED)
OG_VARYING vec4 ogDecorationAt; // in the gradient, and in the mask
flat OG_VARYING vec4 ogStart, ogEnd, ogMaskArea;
flat OG_VARYING vec4 ogHow; // radial, the kind of mask, its page, outside
#endif

#if defined(OG_NORMALS)
flat OG_VARYING vec3 ogToNormals; // from a texel to that of the normal map, and its page or -1
flat OG_VARYING vec4 ogTangents;  // the picture's right and up, on the target
#endif
