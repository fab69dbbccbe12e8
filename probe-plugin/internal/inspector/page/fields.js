// The selection's fields, each with the editor that its schema calls for.
import { app, attempt, change, emit, latest, poll, probe } from "./app.js";
import { $, brief, empty, h, iconButton, mono } from "./dom.js";

let shape; // what the editors were built for
let updaters = []; // each takes the components, by name
const folded = new Set(["og.Name", "og.Origin"]);

async function refresh() {
  const { selection, schema } = app;
  const value = selection && (await probe.call("get", { path: selection.id }));
  const components = value && (selection.resource ? { [selection.id]: value } : value);
  const key = JSON.stringify([selection, components && Object.keys(components)]);
  if (shape?.key !== key || shape.schema !== schema) {
    [shape, updaters] = [{ key, schema }, []];
    $("selected").textContent = selection?.id ?? "Fields";
    const hint = selection ? "It does not exist at this tick." : "Click an entity in the frame, or choose one from the list.";
    $("fields").replaceChildren(...(components ? Object.keys(components).sort(byInterest).map((name) => section(selection, name)) : [empty(hint)]));
  }
  for (const update of updaters) update(components);
}

/** Orders components: where it is, then the game's own, then the engine's. */
function byInterest(a, b) {
  const rank = (name) => (name === "og.Transform" ? 0 : name.startsWith("og.") ? 2 : 1);
  return rank(a) - rank(b);
}

function section(selection, name) {
  const schema = app.schema[selection.resource ? "resources" : "components"][name];
  const rows = [...leaves(schema, [name])].map(([path, leaf]) => row({ entity: selection.resource ? undefined : selection.id, path, schema: leaf }));
  return h("details", { open: !folded.has(name), ontoggle: (event) => folded[event.target.open ? "delete" : "add"](name) }, h("summary", {}, name), rows);
}

function* leaves(schema, path) {
  if (schema?.type !== "object") {
    if (schema) yield [path, schema];
    return;
  }
  for (const name of schema["x-order"] ?? []) yield* leaves(schema.properties[name], [...path, name]);
}

const numeric = (schema) => schema.type === "number" || schema.type === "integer";

function row(field) {
  const { entity, path, schema } = field;
  const label = (schema.title ?? path.slice(1).join(".")) + (schema["x-unit"] ? ` (${schema["x-unit"]})` : "");
  const about = { entity, field: path.join("."), schema };
  const sweepable = entity && schema["x-tunable"] && numeric(schema);
  return h("div", { class: `field ${schema["x-tunable"] ? "tunable" : ""}`, "data-field": about.field },
    h("span", { title: [label, schema.description].filter(Boolean).join("\n") }, label),
    h("div", { class: "editor" }, editors(field)),
    h("div", { class: "actions" },
      iconButton("plot", `Plot the history of ${about.field}`, () => emit("plot", about)),
      sweepable ? iconButton("strip", `Sweep ${about.field}`, () => emit("sweep", about)) : null));
}

function editors(field) {
  const { path, schema } = field;
  if (schema["x-kind"] === "vector") {
    const parts = schema["x-order"].map((_, i) => numberBox({ ...field, path: [...path, i], schema: schema.items }));
    return [schema["x-order"][0] === "r" && swatch(field), parts];
  }
  if (numeric(schema)) return [schema["x-tunable"] && schema.minimum != null && schema.maximum != null ? slider(field) : null, numberBox(field)];
  if (schema.type === "boolean") return control(field, h("input", { type: "checkbox" }), { property: "checked" });
  if (schema.enum) return control(field, h("select", {}, schema.enum.map((name) => h("option", {}, name))));
  if (schema.type === "array") return summary(field);
  const read = (text) => (schema["x-kind"] === "entity" ? text || null : text);
  return control(field, h("input", { spellcheck: "false" }), { read, write: (value) => value ?? "" });
}

const numberBox = (field) => control(field, h("input", { type: "number", step: "any" }), { read: (text) => (text === "" ? NaN : Number(text)), write: brief });

function slider(field) {
  const { minimum: min, maximum: max, type } = field.schema;
  const step = field.schema["x-step"] ?? (type === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100)));
  return control(field, h("input", { type: "range", min, max, step }), { read: Number, event: "input" });
}

function follow({ path }, update) {
  updaters.push((components) => update(path.reduce((value, key) => value?.[key], components)));
}

/** Ties an input to a field, both ways. The game's value does not overwrite one being entered. */
function control(field, input, { property = "value", event = "change", read = (x) => x, write = (x) => x } = {}) {
  const path = [field.entity, ...field.path].filter((part) => part !== undefined).join(".");
  let [entering, sending] = [false, 0];
  const send = latest(async (value) => {
    sending++;
    await attempt(change)("set", { path, value });
    sending--;
  });
  input.setAttribute("aria-label", field.path.join("."));
  input.addEventListener("input", () => (entering = true));
  for (const done of ["change", "blur"]) input.addEventListener(done, () => (entering = false));
  input.addEventListener(event, () => send(read(input[property])));
  follow(field, (value) => {
    if (!entering && !sending && String(input[property]) !== String(write(value))) input[property] = write(value);
  });
  return input;
}

function swatch(field) {
  const box = h("span", { class: "swatch" });
  follow(field, ([r, g, b, a = 1]) => (box.style.background = `color(srgb ${r} ${g} ${b} / ${a})`));
  return box;
}

function summary(field) {
  const text = mono("");
  follow(field, (items) => (text.textContent = text.title = `${items.length} × ${JSON.stringify(items.slice(0, 20))}`));
  return text;
}

export function startFields() {
  poll(200, refresh, "select", "change");
}
