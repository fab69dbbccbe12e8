// One tunable at several values, as a strip of pictures of the same later tick.
import { app, attempt, change, on, probe } from "../app.js";
import { brief, empty, h, png, toast } from "../dom.js";

const WIDTH = 384; // of a picture, in pixels

let target; // {entity, field, schema}
const name = h("b", {});
const inputs = Object.fromEntries(Object.entries({ from: 0, to: 1, pictures: 5, ticks: 30 })
  .map(([label, value]) => [label, h("input", { type: "number", step: "any", value })]));
const strip = h("div", { class: "strip fill" }, empty("Press the strip button beside a tunable number, to see what other values would do."));

const run = attempt(async () => {
  const { entity: id, field: parameter, schema } = target;
  const [from, to, count, steps] = Object.values(inputs).map((input) => input.valueAsNumber);
  const round = (value) => (schema.type === "integer" ? Math.round(value) : +value.toPrecision(4));
  const values = Array.from({ length: Math.min(count, 64) }, (_, i) => round(from + ((to - from) * i) / Math.max(count - 1, 1)));
  const surface = await probe.do("capture");
  const { frames } = await probe.do("sweep", { id, parameter, values, steps, width: WIDTH, height: Math.ceil((WIDTH * surface.height) / surface.width) });
  const adopt = attempt(async (value) => {
    await change("patch", { id, parameter, value });
    toast(`${parameter} is now ${value}.`);
  });
  strip.replaceChildren(...frames.map((frame) => h("button", { title: "Use this value", onclick: () => adopt(frame.value) },
    h("img", { src: png(frame.png), alt: `Tick ${frame.tick} with the value` }), brief(frame.value))));
});

const controls = h("div", { class: "controls", hidden: true },
  name, Object.entries(inputs).map(([label, input]) => h("label", { class: "dim" }, `${label} `, input)),
  h("button", { class: "primary", onclick: run }, "Sweep"));

on("sweep", attempt(async (field) => {
  target = field;
  const now = await probe.do("get", { path: `${field.entity}.${field.field}` });
  const reach = Math.abs(now) / 2 || 1;
  inputs.from.value = brief(Math.max(now - reach, field.schema.minimum ?? -Infinity), 3);
  inputs.to.value = brief(Math.min(now + reach, field.schema.maximum ?? Infinity), 3);
  inputs.ticks.value = Math.round(app.hello.ticksPerSecond / 2);
  [name.textContent, controls.hidden] = [`${field.entity}.${field.field}`, false];
  await run();
}));

export const sweep = { title: "Sweep", parts: [h("div", { class: "stack" }, controls, strip)] };
