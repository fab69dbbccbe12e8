// The icon that stands for some components.

/** The first that matches wins. @type {[RegExp, string][]} */
const ICONS = [
  [/^og\.Camera$/, "camera"],
  [/^og\.Light/, "light"],
  [/^og\.(Tilemap|Terrain)/, "map"],
  [/^og\.(Model|Mesh|Material)/, "model"],
  [/^og\.(Sprite|Flipbook)/, "image"],
  [/^og\.(Shape|Polygon|Arc)/, "shape"],
  [/^og\.(Path|Line)/, "path"],
  [/^og\.Joint/, "joint"],
  [/^og\.(Collider|Body|Character)/, "collider"],
  [/^og\.Caption/, "font"],
  [/^og\.(Sound|Audio|Listener)/, "sound"],
  [/^(?!og\.)/, "code"],
  [/^og\.Transform/, "move"],
];

/** @param {string[]} components */
export const iconOf = (components) =>
  ICONS.find(([pattern]) => components.some((name) => pattern.test(name)))?.[1] ?? "dot";
