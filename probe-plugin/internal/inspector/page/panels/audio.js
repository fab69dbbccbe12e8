// The mixer's graph, its meters, and what it last played.
/** @import { AudioGraphNode, Panel, Point } from "../types" */
import { probe, serves } from "../app.js";
import { column, empty, gauge, h, mono, show, svg, table } from "../ui/dom.js";

const NODE = { width: 116, height: 24, across: 24, down: 8 }; // pixels, and the gaps between
const SILENCE = -60; // dB

const [wiring, levels] = [column({ class: "wide" }), column()];

/** @param {Point} from @param {Point} to */
function wire(from, to) {
  const [x0, y0, y1] = [from.x + NODE.width, from.y + NODE.height / 2, to.y + NODE.height / 2];
  return svg("path", { d: `M${x0} ${y0} C${x0 + 14} ${y0} ${to.x - 14} ${y1} ${to.x} ${y1}` });
}

/** @param {AudioGraphNode} node @param {Point} corner */
function box(node, { x, y }) {
  const label = (node.label ?? node.id).replace(/^.*\//, "");
  const text = svg("text", { x: x + 8, y: y + NODE.height / 2 }, label.length > 14 ? `${label.slice(0, 13)}…` : label);
  const frame = svg("rect", { x, y, width: NODE.width, height: NODE.height, rx: 5 });
  return svg("g", {}, svg("title", {}, `${label} (${node.type})`), frame, text);
}

/** Lays the nodes out in columns by their distance from the output, on the right. @param {AudioGraphNode[]} nodes */
function graphOf(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  /** @type {(node: AudioGraphNode | undefined, left?: number) => number} */
  const depthOf = (node, left = nodes.length) =>
    left && node?.outputs.length ? 1 + depthOf(byId.get(node.outputs[0]), left - 1) : 0;
  const columns = Map.groupBy(nodes, (node) => depthOf(node));
  const deepest = Math.max(...columns.keys());
  const place = (/** @type {AudioGraphNode} */ node) => ({
    x: (deepest - depthOf(node)) * (NODE.width + NODE.across) + 1,
    y: (columns.get(depthOf(node)) ?? []).indexOf(node) * (NODE.height + NODE.down) + 1,
  });
  const width = (deepest + 1) * (NODE.width + NODE.across);
  const height = Math.max(...[...columns.values()].map((members) => members.length)) * (NODE.height + NODE.down);
  const wires = nodes.map((node) =>
    node.outputs.flatMap((id) => byId.get(id) ?? []).map((to) => wire(place(node), place(to))),
  );
  const boxes = nodes.map((node) => box(node, place(node)));
  return svg("svg", { class: "graph", role: "img", "aria-label": "The audio graph", width, height }, wires, boxes);
}

/** @param {{label: string, level: number}} meter */
function meterOf({ label, level }) {
  const decibels = 20 * Math.log10(level);
  return [label, decibels > SILENCE ? decibels.toFixed(0) : "–∞", gauge(1 - decibels / SILENCE)];
}

/** @type {Panel} */
export const audio = {
  title: "Audio",
  only: "play",
  parts: [wiring, levels],
  every: 150,
  async refresh() {
    const nodes = serves("audio.graph") && (await probe.call("audio.graph"));
    if (!nodes) return show(wiring, empty("This run has no audio plugin."));
    show(wiring, h("h3", {}, "Graph"), graphOf(nodes));
    const [meters, played] = [await probe.call("audio.meters"), await probe.call("audio.events")];
    const latest = (played ?? []).slice(-20).reverse();
    const rows = latest.map(({ time: ms, kind, detail }) => [(ms / 1000).toFixed(2), kind, mono(detail)]);
    show(levels, table(["Bus", "dB", ""], (meters ?? []).map(meterOf)), table(["Seconds", "Event", ""], rows));
  },
};
