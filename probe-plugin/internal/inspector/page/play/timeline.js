// The run so far: a slider to scrub through it, under its events, its inputs and one field's history.
/** @import { FieldHistory, Timeline, Value } from "../types" */
import { app, attempt, change, latest, on, poll, probe } from "../app.js";
import { readRun } from "../status.js";
import { $, brief, paint, setText } from "../ui/dom.js";
import { same, shortName } from "../values.js";

/** The top and the height of each, in pixels, as in the style sheet. */
const LANES = { plot: [0, 44], events: [46, 10], inputs: [60, 10] };
const SERIES = ["accent", "good", "warn", "bad"];
const SAMPLED = ""; // in place of the system, for a value that was read while the game ran

/** @type {Timeline} */
export let timeline = { events: [], engineEvents: [], inputs: [], edits: [], recent: [], lastInput: null, digest: 0 };
/** @type {{entity?: string, field: string, history: FieldHistory, of: string} | null} */
let plotted = null;
let scrubbing = false;

/** What must be the same for a history to be of the present time line. */
const timelineKey = () => `${timeline.digest} ${app.run.first} ${app.run.last}`;

/** Plots a field, and from then on keeps the plot in step. @param {{entity?: string, field: string}} about */
export async function plot({ entity, field }) {
  const of = timelineKey();
  plotted = { entity, field, of, history: await probe.do("history", { entity, field, ahead: true }) };
}

async function refresh() {
  if (app.scene.editing) return;
  timeline = await probe.do("timeline");
  if (!plotted || plotted.of === timelineKey()) return;
  // A history runs the ticks again, which a game that is being played should not have to wait for.
  if (app.run.paused || app.run.failure) return plot(plotted).catch(() => {}); // it may not exist at this tick
  const { entity, field, history } = plotted;
  const { tick, last } = app.run;
  if (tick < last) return;
  const value = await probe.call("get", { path: entity ? `${entity}.${field}` : field });
  history.changes = history.changes.filter((past) => past.tick < tick);
  if (!same(value, history.changes.at(-1)?.value)) history.changes.push({ tick, value, system: SAMPLED });
  history.to = tick;
}

function draw() {
  if (app.scene.editing) return;
  const { tick, first, last } = app.run;
  if (!scrubbing) Object.assign($("scrub"), { min: first, max: last, value: tick });
  const canvas = paint($("marks", HTMLCanvasElement));
  const { pen, width, height, colour } = canvas;
  const x = (/** @type {number} */ at) => ((at - first) / Math.max(1, last - first)) * (width - 2);
  /** @type {(ticks: number[], lane: number[], name: string) => void} */
  const mark = (ticks, [top, tall], name) => {
    pen.fillStyle = colour(name);
    for (const at of ticks) pen.fillRect(Math.round(x(at)), top, 2, tall);
  };
  pen.fillStyle = colour("raised");
  for (const [top, tall] of Object.values(LANES)) pen.fillRect(0, top, width, tall);
  mark(timeline.engineEvents, LANES.events, "line");
  mark(timeline.events, LANES.events, "warn");
  mark(timeline.inputs, LANES.inputs, "good");
  mark(timeline.edits, LANES.inputs, "accent");
  const range = plotted && drawHistory(canvas, x, plotted.history);
  const name = plotted && [plotted.entity, shortName(plotted.field), range].filter(Boolean).join("\n");
  setText($("plotted"), name ?? "no field plotted");
  pen.fillStyle = colour("text");
  pen.fillRect(x(tick), 0, 1.5, height);
  setText($("moment"), momentAt(tick));
}

/** @param {{value: Value}} point */
const partsOf = ({ value }) =>
  (Array.isArray(value) ? value.slice(0, SERIES.length) : [value])
    .filter((part) => typeof part === "number" || typeof part === "boolean")
    .map(Number);

/**
 * Draws a number, or each part of a vector, as steps, and returns its range. Any other value gets a mark where it
 * changed.
 * @param {ReturnType<typeof paint>} canvas
 * @param {(tick: number) => number} x
 * @param {FieldHistory} history
 */
function drawHistory({ pen, colour }, x, history) {
  const points = [{ tick: history.from, value: history.initial }, ...history.changes];
  const all = points.flatMap(partsOf);
  const tall = LANES.plot[1] - 8;
  if (!all.length) {
    pen.fillStyle = colour("accent");
    for (const { tick } of history.changes) pen.fillRect(x(tick), 4, 2, tall);
    return `${history.changes.length} changes`;
  }
  const [low, high] = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
  const y = (/** @type {number} */ value) => 4 + (high > low ? (high - value) / (high - low) : 0.5) * tall;
  pen.lineWidth = 1.5;
  for (const [part, name] of SERIES.entries()) {
    pen.strokeStyle = colour(name);
    pen.beginPath();
    for (const [i, point] of points.entries()) {
      const value = partsOf(point)[part];
      if (value === undefined) continue;
      pen.lineTo(x(point.tick), y(value));
      pen.lineTo(x(points[i + 1]?.tick ?? history.to), y(value));
    }
    pen.stroke();
  }
  return `${brief(low, 3)} to ${brief(high, 3)}`;
}

/** Says what last happened up to a tick. @param {number} tick */
function momentAt(tick) {
  const write = plotted?.history.changes.findLast((past) => past.tick <= tick && past.system !== SAMPLED);
  const [event, input] = [timeline.recent.at(-1), timeline.lastInput];
  const value = JSON.stringify(write?.value, (_, part) => (typeof part === "number" ? Number(brief(part, 4)) : part));
  const parts = [
    write && `${value} by ${write.system} at ${write.tick}`,
    event && `${event.event} at ${event.tick}`,
    input && `${input.data.key || input.data.kind} ${input.data.action ?? ""} at ${input.tick}`,
  ];
  return parts.filter(Boolean).join("  ·  ");
}

const seek = latest(
  attempt(async (/** @type {number} */ tick) => {
    await change("seek", { tick, pause: true });
    await readRun();
  }),
);

export function startTimeline() {
  const scrub = $("scrub", HTMLInputElement);
  scrub.addEventListener("input", async () => {
    scrubbing = true;
    await seek(scrub.valueAsNumber);
    scrubbing = false;
  });
  on("run", draw);
  poll(250, refresh, "change");
}
