// What has just happened, in a corner, for a few seconds.
import { $, h } from "./dom.js";

const MAX_SHOWN = 4;

/** @param {string} text @param {"good" | "warn" | "bad"} [kind] */
export function toast(text, kind = "good") {
  const list = $("toast");
  const note = h("div", { class: kind }, text);
  note.addEventListener("click", () => note.remove());
  const others = [...list.children].filter((other) => other.textContent !== text);
  list.replaceChildren(...others.slice(1 - MAX_SHOWN), note);
  setTimeout(() => note.remove(), kind === "good" ? 4000 : 12000);
}
