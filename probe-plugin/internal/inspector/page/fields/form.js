// The rows of a type's fields, each with the control that its schema calls for.
/** @import { Binding, Quat, Schema, Value } from "../types" */
/** @import { NumberField } from "./number.js" */
import { probe } from "../app.js";
import { DEGREE, clamp, fromEuler, toEuler, vector } from "../maths.js";
import { h, icon, iconButton, setText } from "../ui/dom.js";
import { dropTarget } from "../ui/drag.js";
import { picker } from "../ui/menu.js";
import { initialValue, isNumeric, rounded } from "../values.js";
import { numberBox, scrubbable, slider } from "./number.js";

const MAX_ITEMS = 64; // of a list, that get rows
const HIDDEN = ["og.Transform.teleports"];
const FILE_KINDS = ["image", "model", "map", "sound", "font"]; // that the assets are sorted into

/** Lets a field's name wrap between its words. @param {string} name */
const breakable = (name) => name.split(/(?<=\.)|(?<=[a-z])(?=[A-Z])/).map((word) => [word, h("wbr", {})]);

export class Form {
  /** @type {(() => void)[]} */
  #updaters = [];
  /** @type {(() => boolean)[]} */
  #checks = [];

  /** @param {Binding} binding */
  constructor(binding) {
    this.binding = binding;
  }

  /** Brings the controls up to date. It returns false if a list has another length, and so needs a new form. */
  update() {
    if (!this.#checks.every((fits) => fits())) return false;
    for (const update of this.#updaters) update();
    return true;
  }

  /**
   * The rows for a value.
   * @param {string[]} path
   * @param {Schema} schema
   * @param {string} [label]
   * @returns {HTMLElement[]}
   */
  rows(path, schema, label = "") {
    if (HIDDEN.includes(path.join("."))) return [];
    if (schema.properties || schema["x-kind"] === "struct") {
      const prefix = label && `${label}.`;
      const fields = (schema["x-order"] ?? []).map((name) => ({ name, part: schema.properties?.[name] ?? schema }));
      return fields.flatMap(({ name, part }) => this.rows([...path, name], part, part.title ?? prefix + name));
    }
    if (schema.items && schema["x-kind"] !== "vector") return [this.#list(path, schema, schema.items, label)];
    return [this.#row(path, schema, label, (name) => this.#controls(path, schema, name))];
  }

  /**
   * @param {string[]} path
   * @param {Schema} schema
   * @param {string} text
   * @param {(label: HTMLElement) => HTMLElement[]} controls
   */
  #row(path, schema, text, controls) {
    const unit = path.join(".") === "og.Transform.rotation" ? "deg" : schema["x-unit"];
    const title = [text, schema.description].filter(Boolean).join("\n");
    const label = h("span", { class: "label", title }, breakable(text), unit && h("small", {}, ` ${unit}`));
    const editor = h("div", { class: "editor" }, controls(label));
    const actions = h("div", { class: "actions" }, this.binding.actions(path, schema));
    const row = h("div", { class: "field", "data-field": path.join(".") }, label, editor, actions);
    row.classList.toggle("tunable", Boolean(schema["x-tunable"]));
    row.classList.toggle("wide", schema["x-kind"] === "vector" && schema["x-order"]?.[0] !== "r");
    this.#updaters.push(() => {
      row.dataset.mark = this.binding.mark(path);
    });
    return row;
  }

  /** @template {HTMLElement} E @param {{element: E, update: () => void}} control */
  #follow({ element, update }) {
    this.#updaters.push(update);
    return element;
  }

  /** @param {string[]} path @param {Schema} schema @param {HTMLElement} label */
  #controls(path, schema, label) {
    const kind = schema["x-kind"];
    if (path.join(".") === "og.Transform.rotation") return this.#angles(path);
    if (kind === "vector")
      return schema["x-order"]?.[0] === "r" ? this.#colour(path, schema) : this.#parts(path, schema);
    if (kind === "bool") return [this.#checkbox(path)];
    if (kind === "enum") return [this.#choice(path, schema.enum ?? schema["x-order"] ?? [])];
    if (kind === "entity") return [this.#entity(path)];
    if (kind === "asset") return this.#asset(path, schema["x-asset"] ?? "file");
    if (!isNumeric(schema)) return [this.#text(path)];
    const field = this.#number(path, schema);
    scrubbable(label, field);
    const box = this.#follow(numberBox(field));
    return schema.minimum != null && schema.maximum != null ? [this.#follow(slider(field)), box] : [box];
  }

  /** @param {string[]} path @param {Schema} schema @returns {NumberField} */
  #number(path, schema) {
    return {
      label: path.join("."),
      schema,
      read: () => /** @type {number | undefined} */ (this.binding.read(path)),
      write: (value) => this.binding.write(path, value),
      preview: (value) => this.binding.preview(path, value),
    };
  }

  /** @param {string} name @param {NumberField} field */
  #part(name, field) {
    const tag = scrubbable(h("b", { class: name }, name), field);
    return h("span", { class: "part" }, tag, this.#follow(numberBox(field)));
  }

  /** @param {string[]} path @param {Schema} schema */
  #parts(path, schema) {
    const names = schema["x-order"] ?? [];
    return names.map((name, i) => this.#part(name, this.#number([...path, String(i)], schema.items ?? schema)));
  }

  /** A rotation, as degrees about each axis. @param {string[]} path */
  #angles(path) {
    const degrees = () => {
      const turn = /** @type {Quat | undefined} */ (this.binding.read(path));
      return turn && toEuler(turn).map((radians) => rounded(radians / DEGREE, 2));
    };
    return ["x", "y", "z"].map((name, axis) => {
      const turned = (/** @type {number} */ value) =>
        fromEuler(vector((i) => (i === axis ? value : (degrees()?.[i] ?? 0)) * DEGREE)).map((x) => rounded(x, 6));
      return this.#part(name, {
        label: `${path.join(".")}.${name}`,
        schema: { "x-kind": "float", "x-step": 1 },
        read: () => degrees()?.[axis],
        write: (value) => this.binding.write(path, turned(value)),
        preview: (value) => this.binding.preview(path, turned(value)),
      });
    });
  }

  /** A colour: a well, its digits, and its alpha. One brighter than white has only numbers. */
  #colour(/** @type {string[]} */ path, /** @type {Schema} */ schema) {
    const full = schema.items?.type === "integer" ? 255 : 1;
    const channels = () => /** @type {number[]} */ (this.binding.read(path) ?? [0, 0, 0, full]);
    const bright = () => channels().some((channel) => channel > full);
    const wasBright = bright();
    this.#checks.push(() => bright() === wasBright);
    const byte = (/** @type {number} */ channel) => Math.round(clamp(channel / full, 0, 1) * 255);
    const digits = () => channels().map((channel) => byte(channel).toString(16).padStart(2, "0"));
    const inHex = () => `#${digits().join("")}`.replace(/(?<=^.{7})ff$/, "");
    const well = h("input", { type: "color", "aria-label": path.join(".") });
    // A colour that is unset is also clear, and choosing one should show it.
    const chosen = () => well.value + (channels().some(Boolean) ? inHex().slice(7) : "");
    well.addEventListener("input", () => this.binding.preview(path, chosen()));
    well.addEventListener("change", () => this.binding.write(path, chosen()));
    this.#updaters.push(() => {
      if (!well.matches(":focus")) well.value = inHex().slice(0, 7);
    });
    if (wasBright) return [well, ...this.#parts(path, schema)];
    const text = this.#text(path, () => (this.binding.read(path) ? inHex() : undefined));
    text.classList.add("hex");
    return [well, text];
  }

  /** @param {string[]} path */
  #checkbox(path) {
    const box = h("input", { type: "checkbox", "aria-label": path.join(".") });
    box.addEventListener("change", () => this.binding.write(path, box.checked));
    const update = () => {
      box.checked = this.binding.read(path) === true;
      box.indeterminate = this.binding.read(path) === undefined;
    };
    return this.#follow({ element: box, update });
  }

  /** @param {string[]} path @param {string[]} names */
  #choice(path, names) {
    const options = names.map((name) => h("option", {}, name));
    const list = h("select", { "aria-label": path.join(".") }, options);
    list.addEventListener("change", () => this.binding.write(path, list.value));
    const update = () => {
      if (!list.matches(":open")) list.value = String(this.binding.read(path));
    };
    return this.#follow({ element: list, update });
  }

  /** @param {string[]} path @param {() => Value | undefined} [read] */
  #text(path, read = () => this.binding.read(path)) {
    const input = h("input", { spellcheck: "false", "aria-label": path.join(".") });
    let typed = false;
    const update = () => {
      if (typed) return;
      input.value = input.title = String(read() ?? "");
      input.placeholder = read() === undefined ? "mixed" : "";
    };
    input.addEventListener("input", () => {
      typed = true;
    });
    input.addEventListener("change", async () => {
      await this.binding.write(path, input.value);
      typed = false;
      update();
    });
    return this.#follow({ element: input, update });
  }

  /** @param {string[]} path @param {Element} anchor @param {string} title @param {string[]} values */
  #offer(path, anchor, title, values) {
    const item = (/** @type {string} */ value) => ({
      label: value || "None",
      run: () => this.binding.write(path, value),
    });
    picker(anchor, title, ["", ...values].map(item));
  }

  /** @param {string[]} path */
  #entity(path) {
    const name = h("span", {});
    const button = h("button", { class: "reference", "aria-label": path.join(".") }, name, icon("down"));
    const choose = async () => this.#offer(path, button, "Choose an entity", await this.binding.entities());
    button.addEventListener("click", choose);
    dropTarget(button, {
      accepts: (cargo) => cargo.ids?.length === 1,
      drop: (cargo) => this.binding.write(path, cargo.ids?.[0] ?? ""),
    });
    const update = () => {
      const value = this.binding.read(path);
      setText(name, value === undefined ? "mixed" : String(value || "None"));
    };
    return this.#follow({ element: button, update });
  }

  /** @param {string[]} path @param {string} kind */
  #asset(path, kind) {
    const fits = (/** @type {{kind: string}} */ asset) => asset.kind === kind || !FILE_KINDS.includes(kind);
    const browse = iconButton("folder", `Choose a file for ${path.join(".")}`, async () => {
      const paths = (await probe.do("scene.assets")).filter(fits).map((asset) => asset.path);
      this.#offer(path, browse, "Choose a file", paths);
    });
    const input = dropTarget(this.#text(path), {
      accepts: (cargo) => Boolean(cargo.asset && fits(cargo.asset)),
      drop: (cargo) => this.binding.write(path, cargo.asset?.path ?? ""),
    });
    return [input, browse];
  }

  /** @param {string[]} path @param {Schema} schema @param {Schema} item @param {string} label */
  #list(path, schema, item, label) {
    const items = () => /** @type {Value[] | undefined} */ (this.binding.read(path));
    const length = items()?.length;
    this.#checks.push(() => items()?.length === length);
    const grows = schema["x-kind"] === "list" && length !== undefined;
    const rewrite = (/** @type {(old: Value[]) => Value[]} */ alter) => this.binding.write(path, alter(items() ?? []));
    const append = () => rewrite((old) => [...old, item.properties ? {} : (old.at(-1) ?? initialValue(item))]);
    const count = length === undefined ? "mixed" : `${length} ${length === 1 ? "item" : "items"}`;
    const head = this.#row(path, schema, label, () => [
      h("span", { class: "dim" }, count, (length ?? 0) > MAX_ITEMS && `; the first ${MAX_ITEMS} are shown`),
      ...(grows ? [iconButton("plus", `Add to ${path.join(".")}`, append)] : []),
    ]);
    const entry = (/** @type {number} */ i) => {
      const name = [...path, i].join(".");
      const raise = () => rewrite((old) => old.toSpliced(i - 1, 2, old[i], old[i - 1]));
      const tools = [
        i > 0 && iconButton("up", `Move ${name} up`, raise),
        iconButton("close", `Remove ${name}`, () => rewrite((old) => old.toSpliced(i, 1))),
      ];
      const rows = this.rows([...path, String(i)], item);
      return h("div", { class: "item" }, h("small", {}, i), h("div", {}, rows), h("div", {}, grows && tools));
    };
    const entries = Array.from({ length: Math.min(length ?? 0, MAX_ITEMS) }, (_, i) => entry(i));
    return h("div", { class: "list" }, head, entries);
  }
}
