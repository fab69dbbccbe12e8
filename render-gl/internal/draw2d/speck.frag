flat in vec4 tint;
flat in vec4 toUnit;
flat in vec2 shift;
out vec4 result;

#if defined(SAMPLED)
uniform sampler2D sheet;
flat in vec4 area;
#endif

void main() {
	vec2 unit = mat2(toUnit.xy, toUnit.zw) * gl_PointCoord + shift;
	vec2 fromMiddle = abs(unit - 0.5);
	result = max(fromMiddle.x, fromMiddle.y) <= 0.501 ? tint : vec4(0.0); // which no blend mode shows
#if defined(SAMPLED)
	vec2 texel = area.xy + clamp(unit * area.zw, vec2(0.5), area.zw - 0.5);
	result *= textureLod(sheet, texel / vec2(textureSize(sheet, 0)), 0.0);
#endif
}
