// Box2D 2.4 has no substeps. It takes one step, with the 8 and 3 iterations that its manual advises.
#include <box2d/box2d.h>
#include <cmath>

#include "scene.h"

int main() {
	Scene scene;
	b2World world(b2Vec2(0, -scene.gravity));
	world.SetAllowSleeping(scene.sleeps);
	std::vector<b2Body *> bodies;
	for (const Body &b : scene.bodies) {
		b2BodyDef def;
		def.type = b.density > 0 ? b2_dynamicBody : b2_staticBody;
		def.position.Set(b.position.x, b.position.y);
		bodies.push_back(world.CreateBody(&def));
		for (const Shape &s : b.shapes) {
			b2CircleShape circle;
			b2PolygonShape polygon;
			b2FixtureDef fixture;
			if (s.form == Ball) {
				circle.m_radius = s.size.x;
				fixture.shape = &circle;
			} else {
				polygon.SetAsBox(s.size.x / 2, s.size.y / 2, b2Vec2(s.offset.x, s.offset.y), 0);
				fixture.shape = &polygon;
			}
			fixture.density = b.density;
			fixture.friction = scene.friction;
			fixture.filter.maskBits = b.ghost ? 0 : 0xffff;
			bodies.back()->CreateFixture(&fixture);
		}
	}
	for (const Joint &j : scene.joints) {
		b2RevoluteJointDef def;
		def.Initialize(bodies[j.b], bodies[j.a], b2Vec2(j.at.x, j.at.y));
		def.enableMotor = j.torque > 0;
		def.motorSpeed = j.speed;
		def.maxMotorTorque = j.torque;
		world.CreateJoint(&def);
	}
	scene.time([&] { world.Step(1.0f / 60, scene.iterations, 3); });
	for (b2Body *b : bodies) {
		float half = b->GetAngle() / 2;
		std::printf("%g %g 0 0 0 %g %g\n", b->GetPosition().x, b->GetPosition().y, std::sin(half), std::cos(half));
	}
}
