// What the editor's buttons, menus and keys do.
/** @import { Asset, Edit, Fields, Point, Vec3 } from "../types" */
/** @import { Item } from "../ui/menu.js" */
import { app, change, probe, select } from "../app.js";
import { invert, transformPoint } from "../maths.js";
import { readScene } from "../status.js";
import { iconOf } from "../ui/kinds.js";
import { ask, menu } from "../ui/menu.js";
import { toast } from "../ui/toast.js";
import { rounded } from "../values.js";
import { camera, sceneCamera } from "./camera.js";
import { choose, doc, edit, isEditable, named, placementOf, topmost } from "./document.js";

/** @param {string} [path] */
export async function openScene(path, create = false) {
  await change("scene.open", { path, create });
  await readScene();
}

/** @param {Element} anchor */
export async function sceneMenu(anchor) {
  const scenes = (await probe.do("scene.assets")).filter((asset) => asset.kind === "scene");
  const folder = app.scene.scene.replace(/[^/]*$/, "");
  const question = { label: "The new scene's path", value: `${folder}untitled.toml`, verb: "Create" };
  const create = (/** @type {string} */ path) => openScene(/\.toml$/i.test(path) ? path : `${path}.toml`, true);
  menu(anchor, [
    { label: "New scene…", icon: "plus", run: () => ask(anchor, question, create) },
    { label: "Discard unsaved changes", icon: "undo", disabled: !app.scene.unsaved.length, run: discard },
    "-",
    ...scenes.map(({ path }) => ({
      label: path,
      icon: path === app.scene.scene ? "check" : "scene",
      hint: app.scene.unsaved.includes(path) ? "unsaved" : "",
      run: () => openScene(path),
    })),
  ]);
}

async function discard() {
  await change("scene.discard");
  toast("Every file is as it is on disk. Undo brings the changes back.");
}

export const undo = async () => toast(`Undid: ${await change("scene.undo")}`);
export const redo = async () => toast(`Redid: ${await change("scene.redo")}`);

/** @param {Vec3} [at] where the hero starts */
export async function play(at) {
  const [id] = doc.chosen.filter(isEditable);
  const start = at && (camera.flat ? at.slice(0, 2) : at);
  await change("scene.play", { at: start }).catch((error) => {
    if (error.code !== "scene-no-hero" || !id) throw error;
    return change("scene.play", { at: start, hero: id });
  });
  select(id ? { id } : null);
  await readScene();
}

/** @param {Edit["op"]} op @param {string[]} ids @param {Partial<Edit>} [rest] @returns {Edit[]} */
export const forEach = (op, ids, rest) => ids.map((id) => ({ op, id, ...rest }));

export function duplicate() {
  const ids = topmost();
  return ids.length && edit(`Duplicate ${named(ids)}`, forEach("duplicate", ids), { select: true });
}

export function remove() {
  const ids = topmost();
  if (!ids.length && doc.chosen.some(Boolean))
    throw new Error("That is not this scene's own, so it cannot be deleted.");
  return edit(`Delete ${named(ids)}`, forEach("remove", ids));
}

/** @param {string} id @param {string} name */
export const rename = (id, name) => edit(`Rename ${id}`, [{ op: "rename", id, name }], { select: true });

/** @param {string[]} dragged @param {string} parent "" for none */
export function reparent(dragged, parent) {
  const ids = topmost(dragged);
  return edit(`Move ${named(ids)} ${parent ? `into ${parent}` : "to the top"}`, forEach("parent", ids, { parent }));
}

export const selectAll = () => choose([...doc.nodes.keys()].filter(isEditable));

/** @typedef {{at?: Vec3, parent?: string}} Place in the world; by default, at the parent or the middle of the view */

/** @param {Partial<Edit>} entity @param {Place} place */
async function add(entity, { at, parent }) {
  let position = at ?? (parent ? undefined : camera.snapped(camera.target));
  if (position && parent) {
    const [above] = await probe.do("scene.get", { ids: [parent] });
    position = transformPoint(invert(placementOf(above)), position);
  }
  const transform = { ...(position && { position: position.map((x) => rounded(x, 4)) }) };
  const components = { "og.Transform": transform, ...entity.components };
  await edit(`Add ${entity.name ?? entity.prefab}`, [{ ...entity, op: "add", parent, components }], { select: true });
}

/** How much of the world a pixel of the game's own picture shows. */
async function unitsPerPixel() {
  const lens = await sceneCamera();
  if (lens?.fov) return 0.01;
  return (lens ? lens.height || app.run.height : camera.span) / app.run.height;
}

/** Reports whether an asset can be made an entity. @param {Asset | undefined} asset */
export const isPlaceable = (asset) => ["scene", "image", "model", "map"].includes(asset?.kind ?? "");

/** @param {Asset} asset @param {Place} place */
export async function addAsset({ path, kind }, place) {
  const name = path.replace(/^.*\/|\.[^.]*$/g, "").replace(/^#+/, "");
  if (kind === "scene") return add({ prefab: path }, place);
  if (kind === "model") return add({ name, components: { "og.Model": { asset: path } } }, place);
  if (kind === "map") return add({ name, components: { "og.Tilemap": { map: path } } }, place);
  const [{ width = 1, height = 1 }, pixel] = [await probe.do("scene.thumbnail", { path }), await unitsPerPixel()];
  const size = pixel !== 1 && { size: [width, height].map((side) => rounded(side * pixel, 3)) };
  return add({ name, components: { "og.Sprite": { image: path, ...size } } }, place);
}

/** The kinds of entity that can be added without an asset. @param {Place} place @returns {Item[]} */
export function additions(place) {
  const side = camera.gridStep * 2;
  /** @type {Record<string, Record<string, Fields>>} */
  const kinds = camera.flat
    ? {
        Shape: { "og.Shape": { size: [side, side] } },
        "Solid block": { "og.Shape": { size: [side, side] }, "og.Collider": { size: [side, side] } },
        Light: { "og.Light2D": { radius: 2 * side } },
        Camera: { "og.Camera": { height: rounded(camera.span, 1) } },
      }
    : {
        Mesh: { "og.Mesh": {} },
        "Solid block": { "og.Mesh": {}, "og.Collider3D": {} },
        Light: { "og.Light": { kind: "point", range: 5 } },
        Camera: { "og.Camera": { fov: 50 } },
      };
  const [x, y, z] = place.at ?? camera.snapped(camera.target); // a path's points are in the world
  kinds.Path = { "og.Path": { points: [0, 2 * side].map((along) => [x + along, y, z]) } };
  return Object.entries({ Empty: {}, ...kinds })
    .filter(([, components]) => Object.keys(components).every((name) => name in app.schema.components))
    .map(([kind, components]) => ({
      label: `Add ${kind.toLowerCase()}`,
      icon: iconOf(Object.keys(components)),
      run: () => add({ name: kind.toLowerCase().split(" ").at(-1), components, local: kind === "Camera" }, place),
    }));
}

/** What can be done to the selection. @param {Element | Point} anchor @returns {(Item | false)[]} */
export function selectionItems(anchor) {
  const ids = topmost();
  const [id] = ids;
  const { prefab, parent } = doc.nodes.get(doc.chosen.at(-1) ?? "") ?? {};
  const disabled = ids.length === 0;
  return [
    { label: "Duplicate", icon: "copy", hint: "Ctrl+D", disabled, run: duplicate },
    { label: "Rename…", hint: "F2", disabled: ids.length !== 1, run: () => askName(anchor, id) },
    { label: "Move to the top level", disabled: disabled || !parent, run: () => reparent(ids, "") },
    prefab ? { label: `Open ${prefab}`, icon: "scene", run: () => openScene(prefab) } : false,
    { label: "Delete", icon: "trash", hint: "Del", disabled, run: remove },
  ];
}

/** @param {Element | Point} anchor @param {string} id */
export const askName = (anchor, id) =>
  ask(anchor, { label: `A new name for ${id}`, value: id, verb: "Rename" }, (name) => rename(id, name));
