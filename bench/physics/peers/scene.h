// Reads a scene from standard input, as scene_test.go writes it, and times an engine's steps.
#include <cstdio>
#include <ctime>
#include <iostream>
#include <vector>

struct Triple { float x, y, z; };
inline std::istream &operator>>(std::istream &in, Triple &v) { return in >> v.x >> v.y >> v.z; }

enum Form { Box, Ball, Capsule, Pyramid };
struct Shape { int form; Triple size, offset; };
struct Body { Triple position, axis; float w, density; int ghost, group; std::vector<Shape> shapes; };
struct Joint { int a, b; Triple at, axis; float speed, torque; };

struct Scene {
	int steps, substeps, iterations, sleeps;
	float gravity, damping, friction, bounce, cone, twist, hertz, dampingRatio;
	std::vector<Body> bodies;
	std::vector<Joint> joints;
	std::vector<Triple> corners;

	Scene() {
		size_t bodyCount, jointCount, triangleCount, shapeCount;
		std::cin >> steps >> substeps >> iterations >> sleeps >> gravity >> damping >> friction >> bounce;
		std::cin >> cone >> twist >> hertz >> dampingRatio >> bodyCount >> jointCount >> triangleCount;
		bodies.resize(bodyCount);
		for (Body &b : bodies) {
			std::cin >> b.position >> b.axis >> b.w >> b.density >> b.ghost >> b.group >> shapeCount;
			b.shapes.resize(shapeCount);
			for (Shape &s : b.shapes) std::cin >> s.form >> s.size >> s.offset;
		}
		joints.resize(jointCount);
		for (Joint &j : joints) std::cin >> j.a >> j.b >> j.at >> j.axis >> j.speed >> j.torque;
		corners.resize(3 * triangleCount);
		for (Triple &c : corners) std::cin >> c;
	}

	// Prints the CPU seconds of all steps but a first.
	template <class Step> void time(Step step) const {
		step();
		std::clock_t start = std::clock();
		for (int i = 0; i < steps; i++) step();
		std::printf("%g\n", double(std::clock() - start) / CLOCKS_PER_SEC);
	}
};
