// Bullet has no substeps in its solver. It takes one step, with the scene's iterations.
#include <btBulletDynamicsCommon.h>

#include "scene.h"

static btVector3 vec(Triple v) { return btVector3(v.x, v.y, v.z); }

static btCollisionShape *shapeOf(const Shape &s, float &volume) {
	const float ball = 4 * SIMD_PI / 3 * s.size.x * s.size.x * s.size.x;
	static const float corners[] = {0, 1, 0, 1, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, -1};
	switch (s.form) {
	case Box:
		volume = s.size.x * s.size.y * s.size.z;
		return new btBoxShape(vec(s.size) / 2);
	case Ball:
		volume = ball;
		return new btSphereShape(s.size.x);
	case Capsule:
		volume = ball + SIMD_PI * s.size.x * s.size.x * s.size.y;
		return new btCapsuleShape(s.size.x, s.size.y);
	}
	volume = 2.0f / 3;
	return new btConvexHullShape(corners, 5, 3 * sizeof(float));
}

int main() {
	Scene scene;
	btDefaultCollisionConfiguration configuration;
	btCollisionDispatcher dispatcher(&configuration);
	btDbvtBroadphase broadphase;
	btSequentialImpulseConstraintSolver solver;
	auto world = new btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration);
	world->setGravity(btVector3(0, -scene.gravity, 0));
	world->setForceUpdateAllAabbs(false);
	world->getSolverInfo().m_numIterations = scene.iterations;

	auto add = [&](btCollisionShape *shape, float mass, btTransform at) {
		btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
		if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
		info.m_startWorldTransform = at;
		info.m_friction = btSqrt(scene.friction); // a pair has the product
		info.m_restitution = btSqrt(scene.bounce);
		info.m_linearDamping = info.m_angularDamping = scene.damping;
		auto body = new btRigidBody(info);
		if (mass > 0 && !scene.sleeps) body->setActivationState(DISABLE_DEACTIVATION);
		world->addRigidBody(body);
		return body;
	};
	if (!scene.corners.empty()) {
		auto mesh = new btTriangleMesh();
		for (size_t i = 0; i < scene.corners.size(); i += 3)
			mesh->addTriangle(vec(scene.corners[i]), vec(scene.corners[i + 1]), vec(scene.corners[i + 2]));
		add(new btBvhTriangleMeshShape(mesh, true), 0, btTransform::getIdentity());
	}
	std::vector<btRigidBody *> bodies;
	for (const Body &b : scene.bodies) {
		float volume;
		btCollisionShape *shape = shapeOf(b.shapes[0], volume);
		btQuaternion rotation(b.axis.x, b.axis.y, b.axis.z, b.w);
		bodies.push_back(add(shape, b.density * volume, btTransform(rotation, vec(b.position))));
	}
	for (const Joint &j : scene.joints) {
		btTransform frame(shortestArcQuat(btVector3(1, 0, 0), vec(j.axis)), vec(j.at));
		btRigidBody &a = *bodies[j.a], &b = *bodies[j.b];
		auto joint = new btConeTwistConstraint(a, b, a.getWorldTransform().inverse() * frame, b.getWorldTransform().inverse() * frame);
		joint->setLimit(scene.cone, scene.cone, scene.twist);
		world->addConstraint(joint, true);
	}
	scene.time([&] { world->stepSimulation(1.0f / 60, 0); });
	for (btRigidBody *b : bodies) {
		btVector3 p = b->getCenterOfMassPosition();
		btQuaternion q = b->getOrientation();
		std::printf("%g %g %g %g %g %g %g\n", p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w());
	}
}
