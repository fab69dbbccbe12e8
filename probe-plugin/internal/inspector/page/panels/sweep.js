// One tunable at several values, as a strip of pictures of the same later tick.
/** @import { Panel, Schema } from "../types" */
import { app, attempt, change, probe } from "../app.js";
import { showRoutes } from "../play/routes.js";
import { surface } from "../play/viewport.js";
import { brief, empty, h, png, replace } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

const WIDTH = 384; // of a picture, in pixels
const MAX_PICTURES = 64;

/** @typedef {{entity?: string, field: string, schema: Schema, traced?: string}} Target */

/** @type {Target} */
let target;
let announce = () => {};

const name = h("b", {});
const numberBox = (/** @type {number} */ value) => h("input", { type: "number", step: "any", value });
const inputs = { from: numberBox(0), to: numberBox(1), pictures: numberBox(5), ticks: numberBox(30) };
const hint = empty("Press the strip button beside a tunable number, to see what other values would do.");
const strip = h("div", { class: "strip fill" }, hint);

/** @param {Target} of */
const pathOf = ({ entity, field }) => (entity ? `${entity}.${field}` : field);

async function run() {
  const { entity: id = "", field: parameter, schema, traced: trace } = target;
  const [from, to, count, steps] = Object.values(inputs).map((input) => input.valueAsNumber);
  const valueAt = (/** @type {number} */ i) => {
    const value = from + ((to - from) * i) / Math.max(count - 1, 1);
    return schema.type === "integer" ? Math.round(value) : Number(value.toPrecision(4));
  };
  const values = Array.from({ length: Math.min(count, MAX_PICTURES) }, (_, i) => valueAt(i));
  const size = { width: WIDTH, height: Math.ceil((WIDTH * surface.height) / surface.width) };
  const { frames } = await probe.do("sweep", { id, parameter, values, steps, trace, ...size });
  const colourOf = (/** @type {number} */ i) => `hsl(${200 + (200 * i) / Math.max(frames.length - 1, 1)} 90% 65%)`;
  const path = pathOf(target);
  const buttons = frames.map(({ value, tick, png: picture }, i) => {
    const onclick = attempt(async () => {
      await change("amend", { path, value });
      toast(`${path} is now ${value}.`);
    });
    const image = h("img", { src: png(picture), alt: `Tick ${tick} with the value` });
    return h(
      "button",
      { title: "Use this value", style: { borderBottomColor: colourOf(i) }, onclick },
      image,
      brief(value),
    );
  });
  replace(strip, buttons);
  showRoutes(frames.map(({ value, route = [] }, i) => ({ label: brief(value), colour: colourOf(i), route })));
}

const labels = Object.entries(inputs).map(([label, input]) => h("label", { class: "dim" }, label, input));
const again = h("button", { class: "primary", onclick: attempt(run) }, "Sweep");
const controls = h("div", { class: "controls", hidden: true }, name, labels, again);

/** @param {() => void} listener is told when a sweep starts */
export function onSweep(listener) {
  announce = listener;
}

/** Sweeps round a field's value, over the journal's future if there is one. @param {Target} field */
export async function startSweep(field) {
  target = field;
  announce();
  const now = Number(await probe.do("get", { path: pathOf(field) }));
  const reach = Math.abs(now) / 2 || 1;
  const { ticksPerSecond: second } = app.hello;
  inputs.from.value = brief(Math.max(now - reach, field.schema.minimum ?? -Infinity), 3);
  inputs.to.value = brief(Math.min(now + reach, field.schema.maximum ?? Infinity), 3);
  inputs.ticks.value = String(Math.min(app.run.last - app.run.tick, 5 * second) || Math.round(second / 2));
  name.textContent = pathOf(field);
  controls.hidden = false;
  await run();
}

/** @type {Panel} */
export const sweep = { title: "Sweep", only: "play", parts: [h("div", { class: "stack" }, controls, strip)] };
