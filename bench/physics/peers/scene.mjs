// Reads a scene from standard input, as scene_test.go writes it, and times an engine's steps.
import { readFileSync } from "node:fs";

export const [BOX, BALL, CAPSULE, PYRAMID] = [0, 1, 2, 3];
export const pyramidCorners = [[0, 1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];

const numbers = readFileSync(0, "utf8").trim().split(/\s+/).map(Number).values();
const next = () => numbers.next().value;
const many = (length, read) => Array.from({ length }, read);
const fields = (names) => Object.fromEntries(names.split(" ").map((name) => [name, next()]));
const vec = () => fields("x y z");

export const scene = fields("steps substeps iterations sleeps gravity damping friction bounce cone twist hertz dampingRatio");
const counts = fields("bodies joints triangles");
scene.bodies = many(counts.bodies, () => ({
  position: vec(),
  rotation: fields("x y z w"),
  ...fields("density ghost group"),
  shapes: many(next(), () => ({ form: next(), size: vec(), offset: vec() })),
}));
scene.joints = many(counts.joints, () => ({ ...fields("a b"), at: vec(), axis: vec(), ...fields("speed torque") }));
scene.corners = many(3 * counts.triangles, vec);

// Gives a point of the world in a body's own space, at the start.
export function local(index, p) {
  const { position, rotation: q } = scene.bodies[index];
  const cross = (v) => ({ x: v.y * q.z - v.z * q.y, y: v.z * q.x - v.x * q.z, z: v.x * q.y - v.y * q.x });
  const v = { x: p.x - position.x, y: p.y - position.y, z: p.z - position.z };
  const once = cross(v);
  const twice = cross(once);
  const part = (k) => v[k] + 2 * (q.w * once[k] + twice[k]);
  return { x: part("x"), y: part("y"), z: part("z") };
}

// Prints the CPU seconds of all steps but a first, and then each body's pose. The CPU time is that of this thread
// where Linux tells it, so that Node's compiler, which has threads of its own, is not counted against the engine.
export function time(step, poses) {
  const seconds = () =>
    process.platform === "linux"
      ? Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[0]) / 1e9
      : process.cpuUsage().user / 1e6;
  step();
  const start = seconds();
  for (let i = 0; i < scene.steps; i++) step();
  const report = [seconds() - start, ...poses().map((pose) => pose.join(" "))].join("\n");
  process.stdout.write(report + "\n", () => process.exit());
}
