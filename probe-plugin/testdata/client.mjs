// A client in another language, written from the protocol's description and
// sharing no code with the probe. It calls every member against the yard, paused.
import assert from "node:assert/strict";

const socket = new WebSocket(process.argv[2]);
await new Promise((opened, failed) => Object.assign(socket, { onopen: opened, onerror: failed }));
const called = new Set();
let lastId = 0;

async function exchange(method, params) {
  called.add(method);
  const id = ++lastId;
  socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  const reply = JSON.parse((await new Promise((got) => (socket.onmessage = got))).data);
  assert.deepEqual([reply.jsonrpc, reply.id], ["2.0", id]);
  return reply;
}

async function call(method, params) {
  const reply = await exchange(method, params);
  assert.ok("result" in reply, `${method}: ${JSON.stringify(reply.error)}`);
  return reply.result;
}

const is = async (method, params, want) => assert.deepEqual(await call(method, params), want, `${method} ${JSON.stringify(params)}`);
const fails = async (method, params, code) => assert.equal((await exchange(method, params)).error?.code, code, method);
const keys = (object, names) => assert.deepEqual(Object.keys(object).sort(), names.split(" ").sort());
const hash = async () => (await call("dump")).hash;
const key = (key, action) => ({ kind: "key", key, action });

const hello = await call("hello");
keys(hello, "protocol wire substrate engine ticksPerSecond tier build members modules");
assert.deepEqual([hello.protocol, hello.wire, hello.substrate, hello.ticksPerSecond, hello.build], [5, 1, "ogkernel", 60, "dev"]);
const drawn = hello.tier !== "none";
await is("version", null, 5);
await fails("teleport", {}, -32601);
await fails("advance", { steps: 3601 }, -32602);
await fails("capture", { width: 10 }, -32602);
await fails("expect", { what: "nonsense" }, -32602);
await fails("dump", { what: "dreams" }, -32602);

// Time and input. The hero walks one pixel a tick.
await is("tick", {}, 0);
await is("input", { event: key("ArrowRight", "down") }, true);
await is("input", { event: key("Right", "down") }, false);
assert.equal((await call("why")).code, "input-invalid");
await is("input", { event: { kind: "smell" } }, false);
await is("advance", { steps: 10 }, 10);
await is("input", { event: key("ArrowRight", "up") }, true);
await is("input", { event: key("Space", "press") }, true);
await is("advance", { steps: 2 }, 12);
await is("accepted", {}, 3);
const state = await call("state");
keys(state, "tick paused seed timings entities facts");
keys(state.timings, "step render frameMs systems passes gpuPasses triangles");
assert.deepEqual([state.tick, state.paused, state.seed, state.facts.x, state.facts.jumps], [12, true, 5, 10, 1]);
assert.ok(state.entities.some((entity) => entity.id === "hero"));
await is("events", {}, [{ seq: 1, tick: 10, event: "Jumped", detail: { count: 1 } }]);
await is("events", { sinceSeq: 1 }, []);
assert.deepEqual((await call("providers")).map((p) => [p.name, p.tier]), [["facts", "observable"], ["luck", "assisted"]]);
assert.equal((await call("status")).loopLiveness, "running");

// Tunables.
const tunables = await call("entity", { id: "hero" });
assert.deepEqual([tunables["Hero.speed"], tunables["Hero.lives"], tunables["Hero.jumps"]], [60, 3, undefined]);
assert.deepEqual((await call("bounds", { id: "hero" }))["Hero.speed"], { path: "Hero.speed", min: 0, max: 600, step: 10 });
for (const member of ["entity", "bounds"]) await is(member, { id: "ghost" }, null);
const untouched = await hash();
for (const [parameter, value] of [["Hero.speed", 601], ["Hero.speed", "9"], ["Hero.lives", 1.5], ["Hero.jumps", 1], ["Hero.hat", 1]]) {
  await is("patch", { id: "hero", parameter, value }, false);
}
assert.equal(await hash(), untouched);
await is("patch", { id: "hero", parameter: "Hero.speed", value: 120 }, true);
const saved = await call("saveScene");
assert.deepEqual([saved.written, saved.lines.includes(5)], ["", true]);
assert.match(saved.text, /^speed = 120(\.0)? # one pixel a tick$/m);

// The frame as data: a 40 px square, 10 px right of the centre.
const description = await call("describe");
keys(description, "tick surface pass camera entities views ui");
const [hero] = description.entities;
assert.deepEqual([hero.id, hero.box], ["hero", { x: 630, y: 340, width: 40, height: 40 }]);
assert.equal((await call("pick", hero.point)).entity, "hero");
await is("pick", { x: 5, y: 5 }, null);

// Snapshots, and pictures that leave the world alone.
const snapshot = await call("snapshot");
keys(snapshot, "id tick hash bytes");
await call("advance", { steps: 30 });
const later = await hash();
await is("restore", { id: snapshot.id }, true);
assert.equal(await hash(), snapshot.hash);
await call("advance", { steps: 30 });
assert.equal(await hash(), later);
for (let i = 0; i < 16; i++) await call("snapshot");
await is("restore", { id: snapshot.id }, false);
const picture = await call("capture", { width: 64, height: 36 });
const sweep = await call("sweep", { id: "hero", parameter: "Hero.speed", values: [0, 300], steps: 5, width: 64, height: 36 });
if (drawn) {
  const png = Buffer.from(picture.png, "base64");
  assert.deepEqual([picture.tick, png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], [42, "PNG", 64, 36]);
  assert.deepEqual(sweep.frames.map((frame) => [frame.value, frame.tick]), [[0, 47], [300, 47]]);
} else {
  assert.deepEqual([picture, sweep], [null, null]);
}
await is("sweep", { id: "hero", parameter: "Hero.speed", values: [0, 9000], steps: 5 }, null);
assert.equal(await hash(), later);

// The past.
await is("seek", { tick: 5 }, true);
assert.equal((await call("state")).facts.x, 5);
await is("seek", { tick: 42 }, true);
await is("seek", { tick: 43 }, false);
const { changes } = await call("history", { entity: "hero", field: "Hero.jumps" });
assert.deepEqual(changes, [{ tick: 11, system: "jump", value: 1 }]);
assert.equal(await hash(), later);
await is("events", { sinceSeq: 1 }, []);
assert.deepEqual((await call("journal", { from: 11 })).map((edit) => edit.name), ["og.Patch"]);

// Programs, scripts and expectations.
const ran = await call("run", { program: [
  { op: "input", event: key("Space", "press") }, { op: "advance", steps: 2 }, { op: "expect", what: "event:Jumped:1" },
  { op: "expect", what: "state:x<0" }, { op: "pick", x: 1, y: 1 }, { op: "pause" }, { op: "read" }, { op: "describe" },
  { op: "entity", id: "ghost" }, { op: "advance", steps: 1 },
] });
assert.deepEqual([ran.refused, ran.tick, ran.results.length], [8, 44, 8]);
assert.deepEqual([ran.results[2].status, ran.results[3].status, ran.results[4], ran.results[6].state.tick], ["pass", "fail", null, 44]);
await is("run", { program: Array(257).fill({ op: "advance", steps: 1 }) }, { results: [], refused: 0, tick: 44 });
await is("run", { program: [{ op: "advance", steps: 0 }] }, { results: [], refused: 0, tick: 44 });
await is("commands", { script: "1:pause;0:pause" }, null);
const scheduled = await call("commands", { script: "0:action:walk:1; 0.5:expect:state:x==70; 0.5:dance" });
assert.deepEqual([scheduled.scheduled, scheduled.untilTick, scheduled.warnings.length], [3, 74, 1]);
const reached = await call("until", { what: "state:x>=100", ticks: 600 });
assert.deepEqual([reached.status, reached.tick], ["pass", 89]);
await is("action", { name: "walk", value: 0 }, true);
keys(await call("expect", { what: "entity:hero:within:0,0,1280,720" }), "tick at expect kind status expected observed reason");
const report = await call("expectations");
assert.deepEqual([report.passed, report.failed, report.results[2].at, report.results[2].tick], [3, 2, 0.5, 74]);
assert.deepEqual([report.results[3].kind, report.results[3].expect], ["step", "dance"]);
assert.equal((await call("expectations")).results.length, 0);

// Changing and listing the world.
await is("spawn", { name: "twin", components: { Hero: { speed: 30 }, "og.Transform": {} } }, "twin");
await is("set", { path: "twin.og.Transform.position", value: [1, 2, 3] }, true);
await is("get", { path: "twin.og.Transform.position.z" }, 3);
const twin = await call("dump", { what: "entity", id: "twin" });
assert.deepEqual([twin.kind, twin.name, twin.components.Hero.lives], ["entity", "twin", 3]);
const page = await call("query", { with: ["Hero"], limit: 1 });
assert.deepEqual([page.total, page.entities.length, page.next], [2, 1, 1]);
await is("despawn", { id: "twin" }, true);
await is("dump", { what: "entity", id: "twin" }, null);
await is("command", { name: "scatter", args: ["3", "20"] }, true);
const world = await call("dump", { what: "world" });
keys(world, "kind tick hash entities archetypes systems resources");
assert.ok(world.archetypes.some((table) => table.count === 3 && table.components.includes("og.Sprite")));
assert.ok(world.systems.find((system) => system.name === "walk").writes.includes("Hero"));
keys(await call("dump", { what: "ui" }), "kind tick elements");
assert.equal((await call("dump", { what: "desync" })).desync, false);
const schema = await call("schema");
assert.deepEqual([schema.events.Jumped.properties.count.type, schema.actions.jump.type], ["integer", "boolean"]);

// The run itself.
const memory = await call("memory");
assert.deepEqual([memory.host, memory.linear, memory.world.entities, memory.heap.live > 0], ["native", null, world.entities, true]);
assert.equal((await call("evidence")).lastEvents.length, 2);
assert.ok((await call("help")).actions.some((action) => action.usage === "scatter:<count>:<largest>"));
const [explained] = (await call("help", { member: "capture" })).members;
assert.equal(explained.usage, "capture(width?: integer, height?: integer, noUI?: boolean) -> {height: integer, png: base64, tick: integer, width: integer}");
assert.equal(explained.result.properties.png.contentEncoding, "base64");
assert.ok((await call("log")).some((line) => line.message.includes("dance")));
await is("swap", { slot: "nowhere", command: "nothing" }, false);
const reloaded = await call("reload");
assert.deepEqual([reloaded.tick, reloaded.migrated, reloaded.dropped, reloaded.warnings], [world.tick, [], [], []]);
assert.equal(await hash(), world.hash);
assert.ok((await call("plugins")).some((plugin) => plugin.slot === "probe" && plugin.restarts === 0));
const heard = await call("listen", { seconds: 0.5 });
if (heard) assert.equal(heard.frames, heard.rate / 2);
await is("resume", {}, true);
while ((await call("tick")) === world.tick);
await is("pause", {}, true);

assert.equal((await call("overview")).paused, true);
await is("awaitEnd", { seconds: 0 }, null);
assert.ok(Array.isArray((await call("timeline")).recent));
await is("amend", { path: "nobody.Hero.speed", value: 1 }, null);
await is("findings", {}, null);

// Whatever else is listed belongs to another plugin, and must at least answer. The editor has tests of its own.
const others = hello.members.filter((member) => !called.has(member) && !member.startsWith("scene."));
assert.deepEqual(others.filter((member) => !/\.|^profile$|^tape$/.test(member)), []);
for (const member of others) assert.notEqual((await exchange(member, {})).error?.code, -32601, member);
await call("commands", { script: "0:quit" });
socket.close();
