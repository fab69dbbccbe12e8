// Small waves, in the normal alone. They fade with distance, where they would only sparkle.
uniform float choppy = 0.06;

void surface(inout Surface s) {
	vec2 p = s.position.xz;
	vec2 tilt = vec2(sin(1.9 * p.x + 1.3 * ogTime + 2.0 * sin(0.8 * p.y)), cos(2.3 * p.y - 1.1 * ogTime + 2.0 * sin(0.7 * p.x)));
	tilt *= choppy / (1.0 + 4.0 * length(fwidth(p)));
	s.normal = normalize(vec3(tilt.x, 1.0, tilt.y));
}
