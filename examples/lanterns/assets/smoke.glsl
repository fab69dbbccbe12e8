// A transition in which blots of the colour spread until they meet.
uniform sampler2D grain = "noise.png";
uniform float cover;

void surface(inout Surface s) {
	float blot = texture(grain, s.position.xy / ogResolution.y).r;
	s.color.a = smoothstep(blot - 0.05, blot, 1.05 * cover - 0.05);
}
