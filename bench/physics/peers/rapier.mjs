// Rapier, whose solver iterations are substeps. Its ball joints here have no limits or springs, which is less work.
import R from "@dimforge/rapier3d-compat";
import { BALL, BOX, CAPSULE, local, pyramidCorners, scene, time } from "./scene.mjs";

await R.init();
const world = new R.World({ x: 0, y: -scene.gravity, z: 0 });
world.numSolverIterations = scene.substeps;

function colliderOf({ form, size }) {
  if (form === BOX) return R.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
  if (form === BALL) return R.ColliderDesc.ball(size.x);
  if (form === CAPSULE) return R.ColliderDesc.capsule(size.y / 2, size.x);
  return R.ColliderDesc.convexHull(new Float32Array(pyramidCorners.flat()));
}
const surfaced = (collider) => collider.setFriction(scene.friction).setRestitution(scene.bounce);

if (scene.corners.length > 0) {
  const vertices = new Float32Array(scene.corners.flatMap(({ x, y, z }) => [x, y, z]));
  world.createCollider(surfaced(R.ColliderDesc.trimesh(vertices, Uint32Array.from(scene.corners.keys()))));
}
const bodies = scene.bodies.map(({ position, rotation, density, shapes }) => {
  const desc = density > 0 ? R.RigidBodyDesc.dynamic() : R.RigidBodyDesc.fixed();
  desc.setTranslation(position.x, position.y, position.z).setRotation(rotation).setCanSleep(Boolean(scene.sleeps));
  const body = world.createRigidBody(desc.setLinearDamping(scene.damping).setAngularDamping(scene.damping));
  world.createCollider(surfaced(colliderOf(shapes[0])).setDensity(density), body);
  return body;
});
for (const { a, b, at } of scene.joints) {
  const joint = world.createImpulseJoint(R.JointData.spherical(local(a, at), local(b, at)), bodies[a], bodies[b], true);
  joint.setContactsEnabled(false);
}

time(
  () => world.step(),
  () =>
    bodies.map((body) => {
      const [p, q] = [body.translation(), body.rotation()];
      return [p.x, p.y, p.z, q.x, q.y, q.z, q.w];
    }),
);
