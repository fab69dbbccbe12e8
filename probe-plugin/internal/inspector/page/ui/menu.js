// Menus, pickers and questions, which pop up over the page.
/** @import { Point } from "../types" */
import { attempt } from "../app.js";
import { h, icon, replace } from "./dom.js";

/** @typedef {{label: string, icon?: string, hint?: string, disabled?: boolean, run: () => unknown}} Item */

const MAX_MATCHES = 200;

/** The point under an element, or where the pointer was. @param {Element | Point} anchor */
function pointOf(anchor) {
  if (!(anchor instanceof Element)) return anchor;
  const { left, bottom } = anchor.getBoundingClientRect();
  return { x: left, y: bottom + 2 };
}

/** Shows a box inside the window until something else is pressed. @param {HTMLElement} box @param {Point} at */
function popUp(box, at) {
  const opener = document.activeElement;
  const close = () => {
    removeEventListener("pointerdown", onPress, true);
    box.remove();
    if (opener instanceof HTMLElement) opener.focus();
  };
  const onPress = (/** @type {Event} */ event) => event.composedPath().includes(box) || close();
  addEventListener("pointerdown", onPress, true);
  box.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") close();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const stops = /** @type {HTMLElement[]} */ ([...box.querySelectorAll("input, button:enabled")]);
    stops.at((stops.findIndex((stop) => stop.matches(":focus")) + by) % stops.length)?.focus();
  });
  document.body.append(box);
  box.style.left = `${Math.max(4, Math.min(at.x, innerWidth - box.offsetWidth - 4))}px`;
  box.style.top = `${Math.max(4, Math.min(at.y, innerHeight - box.offsetHeight - 4))}px`;
  (box.querySelector("input") ?? box).focus();
  return close;
}

/** @param {Item} item @param {() => void} close */
function row({ label, hint, disabled, run, icon: picture }, close) {
  const onclick = attempt(() => {
    close();
    return run();
  });
  const attributes = { role: "menuitem", "data-item": label, disabled, onclick };
  return h("button", attributes, icon(picture ?? "none"), h("span", {}, label), h("small", {}, hint));
}

/** @param {Element | Point} anchor @param {(Item | "-" | false)[]} items */
export function menu(anchor, items) {
  const rows = items.map((item) => (item === "-" ? h("hr", {}) : item && row(item, () => close())));
  const close = popUp(h("div", { class: "popup", role: "menu", tabindex: -1 }, rows), pointOf(anchor));
}

/** A menu with a box to search it by. @param {Element | Point} anchor @param {string} title @param {Item[]} items */
export function picker(anchor, title, items) {
  const list = h("div", { class: "matches", role: "menu" });
  const search = h("input", { type: "search", placeholder: title, "aria-label": title, spellcheck: "false" });
  const filter = () => {
    const matches = items.filter(({ label }) => label.toLowerCase().includes(search.value.toLowerCase()));
    const rows = matches.slice(0, MAX_MATCHES).map((item) => row(item, () => close()));
    replace(list, rows.length ? rows : h("p", { class: "empty" }, "Nothing matches."));
  };
  search.addEventListener("input", filter);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  filter();
  const close = popUp(h("div", { class: "popup picker" }, search, list), pointOf(anchor));
}

/**
 * Asks for a line of text.
 * @param {Element | Point} anchor
 * @param {{label: string, value: string, verb: string}} question
 * @param {(answer: string) => unknown} use
 */
export function ask(anchor, { label, value, verb }, use) {
  const input = h("input", { value, "aria-label": label, spellcheck: "false" });
  const onsubmit = attempt(async (/** @type {Event} */ event) => {
    event.preventDefault();
    await use(input.value.trim());
    close();
  });
  const controls = h("div", { class: "controls" }, input, h("button", { class: "primary" }, verb));
  const close = popUp(h("form", { class: "popup question", onsubmit }, label, controls), pointOf(anchor));
  input.setSelectionRange(value.lastIndexOf("/") + 1, value.endsWith(".toml") ? value.length - 5 : value.length);
}
