// Building the page. Whatever comes from the game goes in as a text node or an attribute's value, and never as markup.
/** @import { Value } from "../types" */

/**
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {{[E in keyof HTMLElementEventMap as `on${E}`]?: (event: HTMLElementEventMap[E]) => unknown}} Listeners
 * @typedef {Listeners & {style?: Partial<CSSStyleDeclaration>} & Record<string, unknown>} Attributes
 */

/**
 * The element with an id, which the page must have.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 */
export function $(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {E} */ (element);
}

/**
 * Makes an element. Attributes named on… are listeners; false and null are left out, as children too.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** Makes an SVG element, as h does. @param {string} tag @param {Attributes} attributes @param {Children} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Child} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === false || child == null) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @param {HTMLElement} element @param {Children} children */
export const replace = (element, ...children) => element.replaceChildren(...nodesOf(children));

/**
 * Replaces an element's children unless they would look the same, which keeps the focus and a selection of text.
 * @param {HTMLElement} element
 * @param {Children} children
 */
export function show(element, ...children) {
  const next = [...h("div", {}, children).childNodes];
  const unchanged = (/** @type {Node} */ node, /** @type {number} */ i) => node.isEqualNode(element.childNodes[i]);
  if (next.length !== element.childNodes.length || !next.every(unchanged)) element.replaceChildren(...next);
}

/** @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} name of a symbol in icons.svg */
export const icon = (name) => svg("svg", { class: `icon ${name}` }, svg("use", { href: `icons.svg#${name}` }));

/** @param {string} name @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  h("button", { class: "quiet", title: label, "aria-label": label, onclick }, icon(name));

/** @param {Children} text */
export const empty = (...text) => h("p", { class: "empty" }, text);

/** @param {Value | undefined} value */
export const mono = (value) => h("span", { class: "mono" }, typeof value === "string" ? value : JSON.stringify(value));

/** @param {number} share */
export const gauge = (share) =>
  h("div", { class: "gauge" }, h("div", { style: { width: `${100 * Math.min(Math.max(share, 0), 1)}%` } }));

/** @param {string} base64 */
export const png = (base64) => `data:image/png;base64,${base64}`;

/**
 * A number with no more decimals than a person reads, and every digit before them; a dash for what was not measured.
 * @param {number | null | undefined} number
 */
export function brief(number, digits = 5) {
  if (number == null) return "–";
  return String(Math.abs(number) >= 10 ** (digits - 1) ? Math.round(number) : Number(number.toPrecision(digits)));
}

/** @param {string[]} headings @param {Children[]} rows */
export function table(headings, rows) {
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  const cells = (/** @type {Children} */ row) => row.map((cell) => h("td", {}, cell));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h("table", {}, h("tr", {}, head), body);
}

/** @param {[string, string][]} pairs of a label and a value */
export function figures(pairs) {
  const each = pairs.map(([label, value]) => h("div", {}, h("b", {}, value), h("span", {}, label)));
  return h("div", { class: "figures" }, each);
}

/** A part of a panel that scrolls, by keyboard too. @param {Attributes} [attributes] */
export const column = (attributes = {}) => h("div", { tabindex: 0, ...attributes });

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Clears a canvas at the screen's resolution, and returns its pen, its size and the theme's colours.
 * @param {HTMLCanvasElement} canvas
 */
export function paint(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  const pen = penOf(canvas);
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "10px system-ui";
  const colour = (/** @type {string} */ name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  };
  return { pen, width, height, colour };
}

/** Reports whether a key is going into a text box. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches('select, input:not([type="range"], [type="checkbox"], [type="color"])');
