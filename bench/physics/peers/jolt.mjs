// Jolt, on one thread, with discrete collision. It has no substeps in its solver, and takes the iterations of its own
// benchmark.
import initJolt from "jolt-physics";
import { BALL, BOX, CAPSULE, pyramidCorners, scene, time } from "./scene.mjs";

const J = await initJolt();
const [FIXED, MOVING] = [0, 1];
const vec = (v) => new J.Vec3(v.x, v.y, v.z);
const point = (v) => new J.RVec3(v.x, v.y, v.z);

const settings = new J.JoltSettings();
settings.mMaxBodyPairs = 65536;
settings.mMaxContactConstraints = 10240; // more would not fit in this build's scratch memory
const pairs = new J.ObjectLayerPairFilterTable(2);
pairs.EnableCollision(FIXED, MOVING);
pairs.EnableCollision(MOVING, MOVING);
const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
for (const layer of [FIXED, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
settings.mObjectLayerPairFilter = pairs;
settings.mBroadPhaseLayerInterface = layers;
settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
const jolt = new J.JoltInterface(settings);
const system = jolt.GetPhysicsSystem();
system.SetGravity(vec({ x: 0, y: -scene.gravity, z: 0 }));
const tuning = system.GetPhysicsSettings();
tuning.mNumVelocitySteps = scene.iterations;
tuning.mNumPositionSteps = scene.iterations < 10 ? 1 : 2;
system.SetPhysicsSettings(tuning);

function shapeOf({ form, size }) {
  if (form === BOX) return new J.BoxShape(vec(size).Mul(0.5), scene.sleeps ? 0.05 : 0);
  if (form === BALL) return new J.SphereShape(size.x);
  if (form === CAPSULE) return new J.CapsuleShape(size.y / 2, size.x);
  const hull = new J.ConvexHullShapeSettings();
  for (const corner of pyramidCorners) hull.mPoints.push_back(new J.Vec3(...corner));
  return hull.Create().Get();
}

// The limbs of a ragdoll that share a joint do not collide. Every ragdoll has the same joints.
const LIMBS = 23;
const neighbours = new J.GroupFilterTable(LIMBS);
for (const { a, b } of scene.joints) neighbours.DisableCollision(a % LIMBS, b % LIMBS);

function add(shape, { position, rotation: q, density, group }, index) {
  const [motion, layer] = density > 0 ? [J.EMotionType_Dynamic, MOVING] : [J.EMotionType_Static, FIXED];
  const creation = new J.BodyCreationSettings(shape, point(position), new J.Quat(q.x, q.y, q.z, q.w), motion, layer);
  creation.mFriction = scene.friction;
  creation.mRestitution = scene.bounce;
  creation.mAllowSleeping = Boolean(scene.sleeps);
  if (group) creation.mCollisionGroup = new J.CollisionGroup(neighbours, group, index % LIMBS);
  const body = system.GetBodyInterface().CreateBody(creation);
  system.GetBodyInterface().AddBody(body.GetID(), J.EActivation_Activate);
  return body;
}

if (scene.corners.length > 0) {
  const triangles = new J.TriangleList();
  for (let i = 0; i < scene.corners.length; i += 3) {
    triangles.push_back(new J.Triangle(...scene.corners.slice(i, i + 3).map(vec)));
  }
  const origin = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
  add(new J.MeshShapeSettings(triangles).Create().Get(), origin);
}
const bodies = scene.bodies.map((b, index) => add(shapeOf(b.shapes[0]), b, index));
for (const { a, b, at, axis } of scene.joints) {
  const joint = new J.SwingTwistConstraintSettings();
  joint.mPosition1 = joint.mPosition2 = point(at);
  joint.mTwistAxis1 = joint.mTwistAxis2 = vec(axis);
  joint.mPlaneAxis1 = joint.mPlaneAxis2 = vec(axis).GetNormalizedPerpendicular();
  joint.mNormalHalfConeAngle = joint.mPlaneHalfConeAngle = scene.cone;
  joint.mTwistMinAngle = -scene.twist;
  joint.mTwistMaxAngle = scene.twist;
  joint.mSwingMotorSettings = joint.mTwistMotorSettings = new J.MotorSettings(scene.hertz, scene.dampingRatio);
  const constraint = J.castObject(joint.Create(bodies[b], bodies[a]), J.SwingTwistConstraint);
  constraint.SetSwingMotorState(J.EMotorState_Position);
  constraint.SetTwistMotorState(J.EMotorState_Position);
  system.AddConstraint(constraint);
}
system.OptimizeBroadPhase();

time(
  () => jolt.Step(1 / 60, 1),
  () =>
    bodies.map((body) => {
      const [p, q] = [body.GetPosition(), body.GetRotation()];
      return [p.GetX(), p.GetY(), p.GetZ(), q.GetX(), q.GetY(), q.GetZ(), q.GetW()];
    }),
);
