layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inTangent;
layout(location = 3) in vec4 inUV01;
layout(location = 4) in vec4 inUV23;
layout(location = 5) in vec4 inColor;
layout(location = 6) in vec4 inRow0; // from here, a frame.Instance
layout(location = 7) in vec4 inRow1;
layout(location = 8) in vec4 inRow2;
layout(location = 9) in vec4 inTint;
layout(location = 10) in vec4 inExtra; // metallic, roughness, first joint, first weight
#ifdef SKINNED
layout(location = 11) in uvec4 inJoints;
layout(location = 12) in vec4 inWeights;
#endif

uniform sampler2D jointData, weightData, morphData;

out vec3 vPosition, vNormal;
out vec4 vTangent, vUV01, vUV23;
SHADING out vec4 vColor;
flat out vec3 vFinish; // metallic, roughness, and how much is left of a faded model
invariant gl_Position; // a pass of depth and one of colour must agree

vec4 datum(sampler2D data, int index) { return texelFetch(data, ivec2(uint(index) % DATA_WIDTH, uint(index) / DATA_WIDTH), 0); }

mat3x4 jointRows(uint joint) {
	int at = 3 * (int(inExtra.z) + int(joint));
	return mat3x4(datum(jointData, at), datum(jointData, at + 1), datum(jointData, at + 2));
}

void main() {
	vec3 local = inPosition, normal = inNormal;
#ifdef MORPHED
	for (int i = 0; i < material.targets; i++) {
		float weight = datum(weightData, int(inExtra.w) + i).r;
		if (weight != 0.0) {
			int at = 2 * (i * material.vertices + gl_VertexID);
			local += weight * datum(morphData, at).xyz;
			normal += weight * datum(morphData, at + 1).xyz;
		}
	}
#endif
	vec3 bent = local, tangent = inTangent.xyz;
#ifdef SKINNED
	mat3x4 bend = inWeights.x * jointRows(inJoints.x) + inWeights.y * jointRows(inJoints.y);
	if (inWeights.zw != vec2(0.0)) bend += inWeights.z * jointRows(inJoints.z) + inWeights.w * jointRows(inJoints.w);
	bent = vec4(local, 1.0) * bend;
	normal = normal * mat3(bend); // joints seldom scale unevenly
	tangent = tangent * mat3(bend);
#endif
	// Cofactors turn normals as the inverse transpose does, up to the determinant.
	mat3x4 rows = mat3x4(inRow0, inRow1, inRow2);
	mat3 m = mat3(rows), cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
	float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
	vPosition = vec4(bent, 1.0) * rows;
	vNormal = normalize(normal * cofactors) * handedness;
	vTangent = vec4(normalize(tangent * m), inTangent.w * handedness);
	vUV01 = inUV01;
	vUV23 = inUV23;
	vColor = inTint * material.color;
	vFinish = vec3(inExtra.xy * vec2(material.metallic, material.roughness), 1.0);
#ifdef FADED
	vFinish.z = inTint.a;
	vColor.a = material.color.a;
#endif
#ifdef COLORS
	vColor *= inColor;
#endif
#ifdef CUSTOM
	Vertex v = Vertex(vPosition, vNormal, vUV01.xy, local);
	vertex(v);
	vPosition = v.position;
	vNormal = v.normal;
	vUV01.xy = v.uv;
#endif
	gl_Position = shot.viewProjection * vec4(vPosition, 1.0);
#ifdef POINTS
	gl_PointSize = 3.0;
#endif
#ifdef WIPE
	gl_Position.z = gl_Position.w * (1.0 - 1e-6);
#endif
}
