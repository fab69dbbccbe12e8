// The page's copy of the open scene, what is selected in it, and the one way to change it.
/** @import { Detail, Edit, Fields, Mat4, Quat, Setting, TreeNode, Vec3 } from "../types" */
import { app, background, emit, latest, on, probe } from "../app.js";
import { ORIGIN, add, matrixOf, multiply, subtract } from "../maths.js";
import { readScene } from "../status.js";
import { stepsOf, withPart } from "../values.js";

/** The id that stands for the scene's resources. */
export const RESOURCES = "";

const MAX_JOINTED = 50; // selected entities up to which their joints' bodies are asked for too

export const doc = {
  /** The path of the scene that the rest is of. */
  path: "",
  /** @type {Map<string, TreeNode>} */
  nodes: new Map(),
  /** How far the game's code moves some entities when it loads the scene. @type {Map<string, Vec3>} */
  moved: new Map(),
  /** The ids that are selected, the latest last. @type {string[]} */
  chosen: [],
  /** Of those that the file has, and of some that they refer to. @type {Map<string, Detail>} */
  details: new Map(),
  /** Values that are being dragged, and are not yet edits. @type {Setting[]} */
  preview: [],
};

let revision = -1; // of the nodes
let detailsOf = ""; // the revision and the selection that the details are of

/** Catches up with the scene and the selection. */
export const refresh = latest(async () => {
  if (!app.scene.editing) return;
  if (revision !== app.scene.revision) await readTree();
  const ids = doc.chosen.filter((id) => !doc.nodes.get(id)?.made);
  const wanted = JSON.stringify([revision, doc.chosen]);
  if (wanted === detailsOf) return;
  const details = (await probe.call("scene.get", { ids })) ?? [];
  const others = details.slice(0, MAX_JOINTED).flatMap(joinedTo);
  if (others.length) details.push(...((await probe.call("scene.get", { ids: others })) ?? []));
  doc.details = new Map(details.map((detail) => [detail.id, asShown(detail)]));
  detailsOf = wanted;
  emit("document");
});

async function readTree() {
  const { revision: now, scene } = app.scene;
  const tree = (await probe.call("scene.tree")) ?? { entities: [], made: [], moved: {} };
  const nodes = [...tree.entities, ...tree.made.map((node) => ({ ...node, made: true }))];
  doc.nodes = new Map(nodes.map((node) => [node.id, node]));
  const shiftTo = (/** @type {string} */ id, /** @type {Vec3} */ at) => subtract(at, doc.nodes.get(id)?.position ?? at);
  doc.moved = new Map(Object.entries(tree.moved).map(([id, at]) => [id, shiftTo(id, at)]));
  for (const node of doc.moved.size ? tree.entities : []) node.position &&= add(node.position, shiftOf(node.id));
  doc.chosen = doc.chosen.filter((id) => doc.nodes.has(id) || (id === RESOURCES && doc.path === scene));
  doc.path = scene;
  revision = now;
}

/** How far from where the file puts it an entity is shown. @param {string} id */
function shiftOf(id) {
  const moved = [id, ...ancestorsOf(id)].find((one) => doc.moved.has(one));
  return doc.moved.get(moved ?? id) ?? ORIGIN;
}

/** Moves an entity's space with it, so that its handles are where it shows. @param {Detail} detail @returns {Detail} */
function asShown(detail) {
  const shift = matrixOf({ ...transformOf({}), position: shiftOf(detail.id) });
  return { ...detail, space: multiply(shift, detail.space) };
}

/** The entities that an entity's joint names. @param {Detail} detail */
function joinedTo({ components }) {
  const joint = components["og.Joint"] ?? components["og.Joint3D"] ?? {};
  return [joint.body, joint.other].filter(Boolean).map(String);
}

/** @param {string[]} ids */
export function choose(ids) {
  doc.chosen = [...new Set(ids)];
  emit("select");
  return refresh();
}

/** @param {string} id */
export const toggleChosen = (id) =>
  choose(doc.chosen.includes(id) ? doc.chosen.filter((other) => other !== id) : [...doc.chosen.filter(Boolean), id]);

/** Reports whether the file has a table for an entity. @param {string} id */
export function isEditable(id) {
  const node = doc.nodes.get(id);
  return Boolean(node && !node.made && !node.memberOf);
}

/** @param {string} id */
export function ancestorsOf(id) {
  const ancestors = [];
  let parent = doc.nodes.get(id)?.parent;
  while (parent && ancestors.length < doc.nodes.size) {
    ancestors.push(parent);
    parent = doc.nodes.get(parent)?.parent;
  }
  return ancestors;
}

/** Those of some entities that can be edited, and are under no other of them. */
export function topmost(ids = doc.chosen) {
  const editable = new Set(ids.filter(isEditable));
  return [...editable].filter((id) => !ancestorsOf(id).some((ancestor) => editable.has(ancestor)));
}

/** Names some entities for the label of a step. @param {string[]} ids */
export const named = (ids) => (ids.length === 1 ? ids[0] || "the resources" : `${ids.length} entities`);

/** @type {Map<string, Setting[]>} */
let previewed = new Map();

/** @param {Setting[]} settings */
export function preview(settings) {
  doc.preview = settings;
  previewed = Map.groupBy(settings, (setting) => setting.id ?? RESOURCES);
  emit("preview");
}

/** An entity's components, with the values that are being previewed. @param {Detail} detail */
export function componentsOf({ id, components }) {
  const shown = (previewed.get(id) ?? []).filter(({ value }) => typeof value !== "string");
  const changed = shown.reduce((whole, { path, value }) => withPart(whole, stepsOf(path), value), Object(components));
  return /** @type {Record<string, Fields>} */ (changed);
}

/** @typedef {{position: Vec3, rotation: Quat, scale: Vec3}} Transform */

/** @param {Record<string, Fields>} components @returns {Transform} */
export const transformOf = (components) => ({
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  ...components["og.Transform"],
});

/** The matrix from an entity's space to the world. @param {Detail} detail @returns {Mat4} */
export const placementOf = (detail) => multiply(detail.space, matrixOf(transformOf(componentsOf(detail))));

/**
 * Makes some edits, as one step of the history.
 * @param {string} label
 * @param {Edit[]} edits
 * @param {{select?: boolean}} [options] select: the entities that they make become the selection
 */
export async function edit(label, edits, { select } = {}) {
  const shown = doc.preview;
  try {
    const ids = edits.length ? await probe.do("scene.edit", { label, edits }) : [];
    await readScene();
    await refresh();
    if (select) await choose(ids);
  } finally {
    if (doc.preview === shown) preview([]);
  }
}

/** Makes edits of some values. @param {string} label @param {Setting[]} settings */
export function commit(label, settings) {
  const edits = settings.map((setting) => /** @type {Edit} */ ({ op: "set", ...setting }));
  return edit(label, edits);
}

export function startDocument() {
  on("scene", background(refresh));
}
