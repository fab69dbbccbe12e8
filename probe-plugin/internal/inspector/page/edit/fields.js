// The fields of the selection, as the scene's file has them.
/** @import { Binding, Detail, Schema, TreeNode, Value } from "../types" */
/** @import { Form } from "../fields/form.js" */
import { app, attempt, on } from "../app.js";
import { byInterest, section, showFields } from "../fields/pane.js";
import { empty, h, icon, iconButton } from "../ui/dom.js";
import { iconOf } from "../ui/kinds.js";
import { menu, picker } from "../ui/menu.js";
import { partAt, rounded, same, shortName } from "../values.js";
import { forEach, openScene, rename } from "./commands.js";
import { RESOURCES, commit, componentsOf, doc, edit, isEditable, named, preview } from "./document.js";

const BOOKKEEPING = /^og\.(Name|Origin|Parent|Scene|ShownScene)$/; // which the engine writes itself

/** @returns {Detail[]} */
const selected = () => doc.chosen.flatMap((id) => doc.details.get(id) ?? []);
const isInstance = () => selected().every((detail) => detail.prefab && !detail.memberOf);

/** Those of the selection whose values the file holds. */
const owners = () => doc.chosen.filter((id) => id === RESOURCES || isEditable(id));

/** @param {string[]} path @param {Value} value */
const settingsOf = (path, value) => owners().map((id) => ({ id: id || undefined, path: path.join("."), value }));

/** Does the same to one path of each that is selected. */
function toEach(/** @type {string} */ verb, /** @type {"reset" | "apply" | "attach" | "detach"} */ op, path = "") {
  const has = (/** @type {string} */ id) => Boolean(doc.details.get(id)?.components[path]);
  const ids = owners().filter((id) => op !== "attach" || !has(id));
  return edit(`${verb} ${shortName(path) || "the overrides"} of ${named(ids)}`, forEach(op, ids, { path }));
}

/** @param {string[]} path */
const isWritten = (path) => selected().some((detail) => partAt(detail.written, path) !== undefined);

/** @type {Binding} */
const binding = {
  read(path) {
    const [first, ...others] = selected().map((detail) => partAt(componentsOf(detail), path));
    return others.every((other) => same(other, first)) ? first : undefined;
  },
  write: attempt((path, value) =>
    commit(`Set ${shortName(path.join("."))} of ${named(owners())}`, settingsOf(path, value)),
  ),
  preview: (path, value) => preview(settingsOf(path, value)),
  mark: (path) => (isWritten(path) ? (isInstance() ? "override" : "set") : ""),
  entities: async () => [...doc.nodes.values()].filter((node) => !node.made).map((node) => node.id),
  actions(path) {
    if (path.some((step) => /^\d+$/.test(step))) return []; // a list is written whole
    const field = path.join(".");
    const instance = isInstance();
    const reset = attempt(() => toEach(instance ? "Revert" : "Reset", "reset", field));
    const apply = attempt(() => toEach("Apply", "apply", field));
    return [
      ...(instance && doc.chosen.length === 1 ? [iconButton("apply", `Apply ${field} to the prefab`, apply)] : []),
      iconButton("undo", instance ? `Revert ${field} to the prefab's` : `Reset ${field} to its default`, reset),
    ];
  },
  get readOnly() {
    return owners().length !== doc.chosen.length;
  },
};

/** @param {string} name */
function componentTools(name) {
  const inherited = selected().some((detail) => detail.inherited?.includes(name));
  const open = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    const disabled = !isWritten([name]);
    menu(button, [
      {
        label: inherited ? "Revert to the prefab" : "Reset",
        icon: "undo",
        disabled,
        run: () => toEach("Reset", "reset", name),
      },
      isInstance() && {
        label: "Apply to the prefab",
        icon: "apply",
        disabled,
        run: () => toEach("Apply", "apply", name),
      },
      {
        label: "Remove",
        icon: "trash",
        hint: inherited ? "the prefab's" : "",
        disabled: inherited,
        run: () => toEach("Remove", "detach", name),
      },
    ]);
  };
  const button = iconButton("more", `More for ${name}`, open);
  return [isInstance() && !inherited && h("small", { class: "pill accent" }, "added"), !binding.readOnly && button];
}

/** @param {Record<string, Schema>} types @param {string[]} present @param {string} noun */
function addButton(types, present, noun) {
  const names = Object.keys(types).filter((name) => !present.includes(name) && !BOOKKEEPING.test(name));
  const item = (/** @type {string} */ name) => ({
    label: shortName(name),
    icon: iconOf([name]),
    hint: name.startsWith("og.") ? "" : "game",
    run: () => toEach("Add", "attach", name),
  });
  const button = h("button", { id: "attach" }, icon("plus"), `Add ${noun}`);
  button.addEventListener("click", () => picker(button, `Search the ${noun}s`, names.sort(byInterest).map(item)));
  return button;
}

/** @param {string} path */
const link = (path) => h("button", { class: "link", onclick: attempt(() => openScene(path)) }, path);

/** The name, the prefab, and whatever else must be known before editing an entity. @param {TreeNode} node */
function heading({ id, prefab, memberOf, local }) {
  if (memberOf) {
    const owner = doc.nodes.get(memberOf)?.prefab ?? "";
    return h("p", { class: "note" }, `It is a part of ${memberOf}. To change it, open `, link(owner), ".");
  }
  const name = h("input", { id: "name", value: id, "aria-label": "Name", spellcheck: "false" });
  const onRename = attempt(() => rename(id, name.value.trim()).finally(() => Object.assign(name, { value: id })));
  name.addEventListener("change", onRename);
  const isLocal = h("input", { type: "checkbox", checked: local });
  isLocal.addEventListener("change", () => binding.write(["local"], isLocal.checked));
  const whole = (/** @type {string} */ verb, /** @type {"apply" | "reset"} */ op) =>
    h(
      "button",
      { title: "Every override but the transform's", onclick: attempt(() => toEach(verb, op)) },
      `${verb} all`,
    );
  const shift = doc.moved
    .get(id)
    ?.map((x) => rounded(x, 3))
    .join(", ");
  return [
    h(
      "div",
      { class: "controls identity" },
      name,
      h("label", { title: "It is this player's alone" }, isLocal, "local"),
    ),
    prefab &&
      h(
        "div",
        { class: "controls identity" },
        icon("scene"),
        link(prefab),
        h("div", { class: "group" }, whole("Apply", "apply"), whole("Revert", "reset")),
      ),
    shift && h("p", { class: "note warn" }, `When the scene loads, the game's code moves it on by ${shift}.`),
  ];
}

/** @param {TreeNode} node */
function aboutMade({ map, object, prefab, components }) {
  const origin = map
    ? `It comes from the map ${map} (object ${object}). Edit it in Tiled or LDtk: saving the map there updates this view.`
    : "The game's code makes it when the scene loads, so the scene's file has nothing of it to edit.";
  return [
    h("p", { class: "note" }, origin),
    prefab && h("p", { class: "note" }, "It is a copy of ", link(prefab), "."),
    h(
      "p",
      { class: "note dim" },
      components
        .filter((name) => !BOOKKEEPING.test(name))
        .map(shortName)
        .join(", "),
    ),
  ];
}

/** @param {Form} form @param {string[]} names */
function build(form, names) {
  const node = doc.chosen.length === 1 ? doc.nodes.get(doc.chosen[0]) : undefined;
  if (!doc.chosen.length) return empty("Click an entity in the view, or drag a prefab into it from the assets.");
  if (node?.made) return aboutMade(node);
  const ofResources = doc.chosen[0] === RESOURCES;
  const types = ofResources ? app.schema.resources : app.schema.components;
  return [
    node && heading(node),
    ofResources && h("p", { class: "note dim" }, "The resources that this scene sets when it loads."),
    names.map((name) => section(form, name, types[name], componentTools(name))),
    !binding.readOnly && addButton(types, names, ofResources ? "resource" : "component"),
  ];
}

function update() {
  if (!app.scene.editing) return;
  const details = selected();
  const names = Object.keys(details[0]?.components ?? {}).filter((name) => details.every((d) => d.components[name]));
  const about = details
    .slice(0, 1)
    .map(({ prefab, local, inherited, id }) => [prefab, local, inherited, doc.moved.get(id)]);
  const title = doc.chosen.length ? named(doc.chosen).replace("the resources", "Resources") : "Fields";
  showFields([doc.path, doc.chosen, names, about], title, binding, (form) => build(form, names.sort(byInterest)));
}

export function startDocumentFields() {
  on("document", update);
  on("preview", update);
  on("mode", update);
}
