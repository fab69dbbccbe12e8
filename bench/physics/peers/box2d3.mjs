// Box2D v3, in its build with WebAssembly SIMD, on one thread.
import Box2D from "box2d3-wasm";
import { BALL, local, scene, time } from "./scene.mjs";

const b2 = await Box2D();
const vec = (v) => new b2.b2Vec2(v.x, v.y);

const worldDef = b2.b2DefaultWorldDef();
worldDef.gravity = vec({ x: 0, y: -scene.gravity });
worldDef.enableSleep = Boolean(scene.sleeps);
const world = b2.b2CreateWorld(worldDef);

const bodies = scene.bodies.map((b) => {
  const def = b2.b2DefaultBodyDef();
  def.type = b.density > 0 ? b2.b2BodyType.b2_dynamicBody : b2.b2BodyType.b2_staticBody;
  def.position = vec(b.position);
  const body = b2.b2CreateBody(world, def);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.density = b.density;
  shapeDef.material.friction = scene.friction;
  if (b.ghost) shapeDef.filter.maskBits = 0;
  for (const { form, size, offset } of b.shapes) {
    if (form === BALL) {
      const circle = new b2.b2Circle();
      circle.center = vec(offset);
      circle.radius = size.x;
      b2.b2CreateCircleShape(body, shapeDef, circle);
    } else {
      b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeOffsetBox(size.x / 2, size.y / 2, vec(offset), b2.b2MakeRot(0)));
    }
  }
  return body;
});
for (const j of scene.joints) {
  const def = b2.b2DefaultRevoluteJointDef();
  def.base.bodyIdA = bodies[j.b];
  def.base.bodyIdB = bodies[j.a];
  def.base.localFrameA.p = vec(local(j.b, j.at));
  def.base.localFrameB.p = vec(local(j.a, j.at));
  def.enableMotor = j.torque > 0;
  def.motorSpeed = j.speed;
  def.maxMotorTorque = j.torque;
  b2.b2CreateRevoluteJoint(world, def);
}

time(
  () => b2.b2World_Step(world, 1 / 60, scene.substeps),
  () =>
    bodies.map((body) => {
      const { x, y } = b2.b2Body_GetPosition(body);
      const { s, c } = b2.b2Body_GetRotation(body);
      const half = Math.atan2(s, c) / 2;
      return [x, y, 0, 0, 0, Math.sin(half), Math.cos(half)];
    }),
);
