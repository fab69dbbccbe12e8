// Who is in the room and, after a desync, what differs.
/** @import { Desync, Panel, Room } from "../types" */
import { app, probe } from "../app.js";
import { column, empty, figures, h, mono, show, table } from "../ui/dom.js";

const [members, verdict] = [column(), column({ class: "wide" })];

/** @param {Room} room */
function describeRoom(room) {
  if (!room.peers) return h("p", { class: "dim" }, "The game does not read the room's status.");
  return [
    figures([
      ["room", room.room || "–"],
      ["state", room.state],
      ["ping", `${room.ping} ms`],
    ]),
    room.error && h("p", { class: "bad" }, room.error),
    table(
      ["Peer", "Seat", "Name"],
      room.peers.map((p) => [
        p.peer,
        p.player < 0 ? "watching" : p.player,
        p.name + (p.peer === room.peer ? " (this one)" : ""),
      ]),
    ),
  ];
}

/** @param {Desync} report */
function describeDesync({ desync, tick, local, remote, diff, compared = [] }) {
  if (!desync) {
    return [
      h("p", { class: "good" }, "No desync."),
      compared.map(({ peer, ticks }) => h("p", { class: "dim" }, `${ticks} ticks agree with peer ${peer}.`)),
    ];
  }
  const fields = [diff.components, diff.resources, diff.events]
    .flatMap((types) => types ?? [])
    .flatMap((type) =>
      type.fields.map((f) => [
        [type.entity, type.component, f.field].filter(Boolean).join("."),
        mono(f.local),
        mono(f.remote),
      ]),
    );
  const entities = [
    ...(diff.entities?.onlyLocal ?? []).map((id) => [id, "exists", "missing"]),
    ...(diff.entities?.onlyRemote ?? []).map((id) => [id, "missing", "exists"]),
  ];
  const rest = [...(diff.blocks ?? []), ...(diff.allocator ? ["the entity allocator"] : [])].map((block) => [
    block,
    "differs",
    "differs",
  ]);
  return [
    h("h3", { class: "bad" }, `Desync at tick ${tick}`),
    diff.pending
      ? empty("Waiting for the other peer's snapshot.")
      : table(
          ["What", `Here: peer ${local.peer}, ${local.hash}`, `There: peer ${remote.peer}, ${remote.hash}`],
          [...fields, ...entities, ...rest],
        ),
  ];
}

/** @type {Panel} */
export const room = {
  title: "Room",
  only: "play",
  parts: [members, verdict],
  every: 1000,
  async refresh() {
    members.hidden = !app.hello.modules.includes("net");
    if (members.hidden) return show(verdict, empty("This run is offline. --room joins a room."));
    show(members, describeRoom(Object(await probe.call("get", { path: "og.Room" }))));
    show(verdict, describeDesync(await probe.do("dump", { what: "desync" })));
  },
};
