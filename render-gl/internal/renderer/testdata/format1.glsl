// Every name that the first release gave custom GLSL. Users have stored such files: never change this one.
uniform float level = 1;
uniform vec2 shift = vec2(4, 0);
uniform vec3 glow = vec3(0, 1, 0);
uniform vec4 mask;

void vertex(inout Vertex v) {
	v.position.xy += shift + 0.0 * (v.normal.xy + v.uv + v.local.xy);
}

void surface(inout Surface s) {
	s.color = vec4(0.0 * (s.normal + s.position) * s.metallic * s.roughness, picture(s.uv).a) + mask;
	s.emissive = level * glow;
}

vec4 post(vec2 uv) { return picture(uv).grba + vec4(0.0 * ogTime, 0.0, ogResolution.x / 16.0 - 1.0, 0.0); }
