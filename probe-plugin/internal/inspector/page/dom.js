// Building the page. Whatever comes from the game goes in as a text node or an
// attribute's value, and never as markup.

export const $ = (id) => document.getElementById(id);

/** Makes an element. Attributes named on… are listeners; false and null are left out, as children too. */
export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** Makes an SVG element, as h does. */
export const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

export const iconButton = (icon, label, onclick) =>
  h("button", { class: "quiet", title: label, "aria-label": label, onclick }, svg("svg", {}, svg("use", { href: `#${icon}` })));

export const empty = (text) => h("p", { class: "empty" }, text);
export const mono = (value) => h("span", { class: "mono" }, typeof value === "string" ? value : JSON.stringify(value) ?? "");
export const gauge = (share) => h("div", { class: "gauge" }, h("div", { style: { width: `${100 * Math.min(Math.max(share, 0), 1)}%` } }));
export const png = (base64) => `data:image/png;base64,${base64}`;

/** A number with no more digits than a person reads; a dash for what was not measured. */
export const brief = (number, digits = 5) => (typeof number === "number" ? String(Number.isInteger(number) ? number : +number.toPrecision(digits)) : (number ?? "–"));

export const table = (headings, rows) =>
  h("table", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text))), rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))));

export const figures = (pairs) => h("div", { class: "figures" }, pairs.map(([label, value]) => h("div", {}, h("b", {}, value), h("span", {}, label))));

/** A part of a panel that scrolls, by keyboard too. */
export const column = (attributes = {}) => h("div", { tabindex: 0, ...attributes });

/** Replaces an element's children unless they would look the same, which keeps a selection of text. */
export function show(element, ...children) {
  const next = h("div", {}, children);
  if (next.childNodes.length !== element.childNodes.length || [...next.childNodes].some((node, i) => !node.isEqualNode(element.childNodes[i]))) {
    element.replaceChildren(...next.childNodes);
  }
}

/** Clears a canvas at the screen's resolution, and returns its pen, its size and the theme's colours. */
export function paint(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "10px system-ui";
  const colour = (name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  };
  return { pen, width, height, colour };
}

let toastTimer;

export function toast(text, kind = "good") {
  Object.assign($("toast"), { textContent: text, className: kind, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), kind === "good" ? 5000 : 12000);
}
