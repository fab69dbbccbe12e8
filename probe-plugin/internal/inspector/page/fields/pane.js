// The pane of fields, which both modes fill.
/** @import { Binding, Schema } from "../types" */
/** @import { Child } from "../ui/dom.js" */
import { app } from "../app.js";
import { $, h, icon, replace } from "../ui/dom.js";
import { iconOf } from "../ui/kinds.js";
import { shortName } from "../values.js";
import { Form } from "./form.js";

const folded = new Set(["og.Name", "og.Origin"]);
/** What the controls were built for. @type {{key: string, schema: object, form: Form} | undefined} */
let built;

/** Orders components: where it is, then the game's own, then the engine's. @param {string} a @param {string} b */
export function byInterest(a, b) {
  const rank = (/** @type {string} */ name) => (name === "og.Transform" ? 0 : name.startsWith("og.") ? 2 : 1);
  return rank(a) - rank(b) || a.localeCompare(b);
}

/**
 * The fields of a component or a resource, under its name.
 * @param {Form} form
 * @param {string} name
 * @param {Schema | undefined} schema
 * @param {Child} [tools]
 */
export function section(form, name, schema, tools) {
  const title = h("span", { title: schema?.description ?? name }, shortName(name));
  const rows = schema ? form.rows([name], schema) : h("p", { class: "note bad" }, "The game has no such type.");
  const fields = h("fieldset", { disabled: form.binding.readOnly }, rows);
  const heading = h("summary", {}, icon("down"), icon(iconOf([name])), title, tools);
  const box = h("details", { open: !folded.has(name), "data-type": name }, heading, fields);
  box.addEventListener("toggle", () => (box.open ? folded.delete(name) : folded.add(name)));
  return box;
}

/**
 * Brings the pane up to date. It is built afresh only when the key changes, so that a control keeps the focus.
 * @param {unknown} key all that decides which controls there are
 * @param {string} title
 * @param {Binding} binding
 * @param {(form: Form) => Child} build
 */
export function showFields(key, title, binding, build) {
  const text = JSON.stringify(key);
  if (built?.key === text && built.schema === app.schema && built.form.update()) return;
  const pane = $("fields");
  const top = $("selected").textContent === title ? pane.scrollTop : 0;
  built = { key: text, schema: app.schema, form: new Form(binding) };
  $("selected").textContent = title;
  replace(pane, build(built.form));
  built.form.update();
  pane.scrollTop = top;
}
