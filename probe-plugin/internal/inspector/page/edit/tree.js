// The scene's entities, each under its parent.
/** @import { Cargo, TreeNode } from "../types" */
import { attempt, on } from "../app.js";
import { $, h, icon, replace, setText } from "../ui/dom.js";
import { carry, dropTarget } from "../ui/drag.js";
import { iconOf } from "../ui/kinds.js";
import { menu } from "../ui/menu.js";
import { ROW, inSight, rowAfterKey, scrollTo } from "../ui/rows.js";
import { addAsset, additions, isPlaceable, reparent, selectionItems } from "./commands.js";
import { RESOURCES, ancestorsOf, choose, doc, isEditable, named, toggleChosen } from "./document.js";
import { frame } from "./view.js";

const INDENT = 14; // pixels
const GROUP = "#group "; // starts the id of a row that gathers what the game made; no entity's can

/** @typedef {{id: string, label: string, icon: string, depth: number, branches: boolean, node?: TreeNode}} Row */

/** @type {Row[]} */
let rows = [];
/** The rows that a person has opened or closed. @type {Map<string, boolean>} */
const opened = new Map();
/** The rows with entities of the file's own under them, which are open at first. @type {Set<string>} */
let parents = new Set();
let revealed = "";

/** The id of the row that a node is under. @param {TreeNode} node */
function holderOf(node) {
  if (node.parent && doc.nodes.has(node.parent)) return node.parent;
  return node.made ? GROUP + (node.map ?? "") : RESOURCES;
}

/** @param {string} id */
const isOpen = (id) => opened.get(id) ?? parents.has(id);

/** @param {TreeNode} node */
const labelOf = ({ id, memberOf, prefab }) =>
  memberOf ? id.slice(memberOf.length + 1) : id.startsWith("#") && prefab ? prefab.replace(/^.*\/|\.\w+$/g, "") : id;

function layOut() {
  const search = $("find", HTMLInputElement).value.trim().toLowerCase();
  const nodes = [...doc.nodes.values()];
  /** @type {(node: TreeNode, depth: number, branches: boolean) => Row} */
  const rowOf = (node, depth, branches) => {
    const picture = iconOf(node.components);
    return { id: node.id, label: search ? node.id : labelOf(node), icon: picture, depth, branches, node };
  };
  if (search) {
    const matches = (/** @type {string} */ text) => text.toLowerCase().includes(search);
    rows = nodes
      .filter((node) => matches(node.id) || node.components.some(matches))
      .map((node) => rowOf(node, 0, false));
    return;
  }
  parents = new Set([RESOURCES, ...nodes.filter(({ id }) => isEditable(id)).map(holderOf)]);
  const children = Map.groupBy(nodes, holderOf);
  const descend = (/** @type {string} */ id, /** @type {number} */ depth) => {
    for (const node of (isOpen(id) && children.get(id)) || []) {
      rows.push(rowOf(node, depth, children.has(node.id)));
      descend(node.id, depth + 1);
    }
  };
  const name = doc.path.replace(/^.*\//, "");
  rows = doc.path ? [{ id: RESOURCES, label: name, icon: "scene", depth: 0, branches: false }] : [];
  descend(RESOURCES, 0.5);
  for (const id of [...children.keys()].filter((holder) => holder.startsWith(GROUP))) {
    const map = id.slice(GROUP.length);
    const label = map ? `From ${map}` : "From the game's code";
    rows.push({ id, label, icon: map ? "map" : "code", depth: 0, branches: true });
    descend(id, 1);
  }
}

function draw() {
  const { offset, limit } = inSight($("tree"));
  const chosen = new Set(doc.chosen);
  $("branches").style.height = `${(rows.length + 1) * ROW}px`;
  replace(
    $("branches"),
    rows.slice(offset, offset + limit).map((row, i) => rowElement(row, offset + i, chosen.has(row.id))),
  );
  setText($("count"), doc.nodes.size.toLocaleString("en"));
}

/** @param {Row} row @param {number} index @param {boolean} selected */
function rowElement(row, index, selected) {
  const { id, node } = row;
  const attributes = {
    role: "treeitem",
    "data-id": id,
    "aria-selected": String(selected),
    "aria-level": Math.ceil(row.depth) + 1,
    "aria-expanded": row.branches && String(isOpen(id)),
    class: id === RESOURCES || isEditable(id) ? "" : "foreign",
    title: id.startsWith(GROUP) ? row.label : [id, node?.prefab, node?.map].filter(Boolean).join("\n"),
    style: { top: `${index * ROW}px`, paddingLeft: `${row.depth * INDENT}px` },
    onpointerdown: (/** @type {PointerEvent} */ event) => onPress(event, row, index),
  };
  const badge = node?.prefab && !node.made && h("span", { class: "badge" }, icon("scene"));
  const twisty = h("span", { class: "twisty" }, row.branches && icon("down"));
  const element = h("div", attributes, twisty, icon(row.icon), h("span", { class: "name" }, row.label), badge);
  return dropTarget(element, {
    accepts: (cargo) => !node?.made && !id.startsWith(GROUP) && fits(cargo),
    drop: into(id),
  });
}

/** @param {Cargo} cargo */
const fits = (cargo) => Boolean(cargo.ids) || isPlaceable(cargo.asset);

/** @param {string} parent @returns {(cargo: Cargo) => unknown} */
const into = (parent) => (cargo) =>
  cargo.asset
    ? addAsset(cargo.asset, { parent: parent || undefined })
    : cargo.ids.includes(parent) || reparent(cargo.ids, parent);

/** @param {string} id */
function flip(id, open = !isOpen(id)) {
  opened.set(id, open);
  layOut();
  draw();
}

/** @param {PointerEvent} down @param {Row} row @param {number} index */
function onPress(down, { id, branches, node }, index) {
  const onTwisty = down.target instanceof Element && down.target.closest(".twisty");
  if (id.startsWith(GROUP) || (branches && onTwisty)) return flip(id);
  if (down.button !== 0) return doc.chosen.includes(id) || choose([id]);
  if (node && (down.ctrlKey || down.metaKey)) return toggleChosen(id);
  const anchor = rows.findIndex((row) => row.id === doc.chosen.at(-1));
  if (down.shiftKey && anchor >= 0) {
    const range = rows.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).filter((row) => row.node);
    return choose([...range.map((row) => row.id).filter((other) => other !== rows[anchor].id), rows[anchor].id]);
  }
  // The selection changes on release, so that a row can be dragged to a field of the one that is selected.
  const ids = doc.chosen.includes(id) ? doc.chosen : [id];
  return node && !node.made ? carry(down, { ids }, named(ids), () => choose([id])) : choose([id]);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const selectable = rows.filter((row) => !row.id.startsWith(GROUP));
  const from = selectable.findIndex((row) => row.id === doc.chosen.at(-1));
  const to = rowAfterKey($("tree"), event.key, from, selectable.length);
  const open = { ArrowRight: true, ArrowLeft: false }[event.key];
  if (to === undefined && open === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  if (to === undefined) return selectable[from]?.branches && flip(selectable[from].id, open);
  return selectable[to] && choose([...(event.shiftKey ? doc.chosen.filter(Boolean) : []), selectable[to].id]);
}

/** Opens the way to the latest of the selection, and scrolls to it. */
function update() {
  const id = doc.chosen.at(-1) ?? "";
  const fresh = id !== revealed && doc.nodes.has(id);
  if (fresh) {
    const top = doc.nodes.get(ancestorsOf(id).at(-1) ?? id);
    for (const holder of [...ancestorsOf(id), ...(top ? [holderOf(top)] : [])]) opened.set(holder, true);
  }
  revealed = id;
  layOut();
  draw();
  const index = rows.findIndex((row) => row.id === id);
  if (fresh && index >= 0) scrollTo($("tree"), index);
}

/** The additions go inside the selected entity, if there is just one. */
const addInside = () =>
  additions({ parent: doc.chosen.length === 1 && isEditable(doc.chosen[0]) ? doc.chosen[0] : "" });

export function startTree() {
  const tree = dropTarget($("tree"), { accepts: fits, drop: into("") });
  tree.addEventListener("scroll", draw);
  tree.addEventListener("keydown", attempt(onKey));
  tree.addEventListener("dblclick", attempt(frame));
  tree.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const anchor = { x: event.clientX, y: event.clientY };
    menu(anchor, [...addInside(), "-", ...selectionItems(anchor)]);
  });
  new ResizeObserver(draw).observe(tree);
  $("find").addEventListener("input", update);
  $("add").addEventListener("click", () => menu($("add"), additions({})));
  on("document", update);
  on("select", draw);
}
