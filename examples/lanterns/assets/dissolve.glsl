// Burns a sprite away, as amount goes from 0 to 1.
uniform sampler2D grain = "noise.png";
uniform float amount;

void surface(inout Surface s) {
	float left = texture(grain, s.uv).r - amount;
	s.color.a *= smoothstep(0.0, 0.01, left);
	s.color.rgb = mix(vec3(1.0, 0.55, 0.1), s.color.rgb, smoothstep(0.03, 0.07, left));
}
