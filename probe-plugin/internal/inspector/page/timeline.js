// The run so far: a slider to scrub through it, under its events, its inputs and one field's history.
import { app, attempt, change, latest, on, poll, probe } from "./app.js";
import { $, brief, paint } from "./dom.js";

const LANES = { plot: [0, 44], events: [46, 10], inputs: [60, 10] }; // top and height, in pixels
const SERIES = ["accent", "good", "warn", "bad"];
const MAX_EVENTS = 20000;

/** The events of the present time line, oldest first. */
export let events = [];
let eventSeq = 0;
let edits = [];
let known = 0; // the tick from which the journal may have changed
let history = null;
let plotted; // its label
let scrubbing = 0;

async function refresh() {
  const { tick, last } = await probe.call("status");
  const from = Math.min(known, tick);
  known = tick;
  edits = [...edits.filter((edit) => edit.tick < from), ...(await probe.call("journal", { from }))];
  // The log also holds futures that were left: those beyond the journal's end, and those run again since.
  events = events.filter((event) => event.tick <= last);
  for (const event of await probe.call("events", { sinceSeq: eventSeq })) {
    while (events.at(-1)?.tick > event.tick) events.pop();
    events.push(event);
    eventSeq = event.seq;
  }
  events = events.slice(-MAX_EVENTS);
}

function draw() {
  const { tick, first, last } = app.status;
  if (!scrubbing) Object.assign($("scrub"), { min: first, max: last, value: tick });
  const canvas = paint($("marks"));
  const { pen, width, height, colour } = canvas;
  const x = (at) => ((at - first) / Math.max(1, last - first)) * (width - 2);
  const mark = (items, [top, tall], name) => {
    pen.fillStyle = colour(name);
    for (const at of new Set(items.map((item) => Math.round(x(item.tick))))) pen.fillRect(at, top, 2, tall);
  };
  pen.fillStyle = colour("raised");
  for (const [top, tall] of Object.values(LANES)) pen.fillRect(0, top, width, tall);
  mark(events.filter(builtIn), LANES.events, "line");
  mark(events.filter((event) => !builtIn(event)), LANES.events, "warn");
  mark(edits.filter((edit) => edit.name === "og.Input"), LANES.inputs, "good");
  mark(edits.filter((edit) => edit.name !== "og.Input" && edit.name !== "og.Boot"), LANES.inputs, "accent");
  if (history) plot(canvas, x);
  pen.fillStyle = colour("text");
  pen.fillRect(x(tick), 0, 1.5, height);
  $("moment").textContent = momentAt(tick);
}

export const builtIn = (event) => event.event.startsWith("og.");

/** Draws a number, or each part of a vector, as steps. Any other value gets a mark where it changed. */
function plot({ pen, colour }, x) {
  const points = [{ tick: history.from, value: history.initial }, ...history.changes];
  const partsOf = ({ value }) => [value].flat().slice(0, SERIES.length).filter((part) => typeof part === "number" || typeof part === "boolean").map(Number);
  const all = points.flatMap(partsOf);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const y = (value) => LANES.plot[1] - 4 - (high > low ? (value - low) / (high - low) : 0.5) * (LANES.plot[1] - 8);
  pen.lineWidth = 1.5;
  SERIES.forEach((name, part) => {
    pen.strokeStyle = colour(name);
    pen.beginPath();
    points.forEach((point, i) => {
      const value = partsOf(point)[part];
      if (value === undefined) return;
      pen.lineTo(x(point.tick), y(value));
      pen.lineTo(x(points[i + 1]?.tick ?? history.to), y(value));
    });
    pen.stroke();
  });
  pen.fillStyle = colour("accent");
  if (!all.length) for (const { tick } of history.changes) pen.fillRect(x(tick), 4, 2, LANES.plot[1] - 8);
  $("plotted").textContent = `${plotted}\n${all.length ? `${brief(low, 3)} to ${brief(high, 3)}` : `${history.changes.length} changes`}`;
}

/** Says what last happened up to a tick. */
function momentAt(tick) {
  const upTo = (items) => items.findLast((item) => item.tick <= tick);
  const [write, event, input] = [history?.changes ?? [], events.filter((e) => !builtIn(e)), edits.filter((e) => e.name === "og.Input")].map(upTo);
  return [
    write && `${JSON.stringify(write.value, (_, value) => (typeof value === "number" ? +brief(value, 4) : value))} by ${write.system} at ${write.tick}`,
    event && `${event.event} at ${event.tick}`,
    input && `${input.data?.key ?? input.data?.kind} ${input.data?.action ?? ""} at ${input.tick}`,
  ].filter(Boolean).join("  ·  ");
}

const seek = latest(async (tick) => {
  scrubbing++;
  await attempt(async () => {
    if (!app.status.paused) await probe.do("pause");
    await change("seek", { tick });
    app.status = await probe.call("status");
  })();
  scrubbing--;
});

export function startTimeline() {
  $("scrub").addEventListener("input", (event) => seek(Number(event.target.value)));
  on("plot", attempt(async ({ entity, field }) => {
    history = await probe.do("history", { entity, field });
    plotted = [entity, field.replace(/^og\./, "")].filter(Boolean).join("\n");
  }));
  on("status", draw);
  poll(400, refresh, "change");
}
