// Keys, and typed text. Text comes through an unseen field, so that input methods and a phone's keyboard work.

import { create } from "../shell.js";
import { Labels } from "./labels.js";

/** The most characters that are sure to fit in one event. */
const maxText = 1365;

/** The keys that stay the browser's, as do all with Control or Command. */
const browserKeys = new Set(["F11", "F12"]);

export class Keyboard {
  #root;
  #send;
  #labels;
  #toggleFullscreen;
  #field = create("textarea", { id: "og-typing", hidden: true, autocapitalize: "off", spellcheck: false });

  /**
   * @param {HTMLElement} root
   * @param {(event: DeviceEvent) => void} send
   * @param {() => void} toggleFullscreen
   */
  constructor(root, send, toggleFullscreen) {
    this.#root = root;
    this.#send = send;
    this.#labels = new Labels(send);
    this.#toggleFullscreen = toggleFullscreen;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const field = this.#field;
    this.#root.append(field);
    this.#labels.askForLayout();
    addEventListener("focus", () => this.#labels.askForLayout(), { signal });
    addEventListener("keydown", (event) => this.#key(event, "down"), { signal });
    addEventListener("keyup", (event) => this.#key(event, "up"), { signal });
    // A page in a frame has the keyboard only once it takes it, and a phone shows its own only during a gesture.
    this.#root.addEventListener("pointerdown", () => this.focus(), { signal });
    this.#root.addEventListener("pointerup", () => this.focus(), { signal });
    field.addEventListener("compositionupdate", (event) => this.#text(event.data, true));
    field.addEventListener("compositionend", (event) => this.#commit(event.data));
    field.addEventListener("input", (event) => {
      if (!(event instanceof InputEvent && event.isComposing) && field.value !== "") {
        this.#commit(field.value);
      }
    });
  }

  focus() {
    (this.#field.hidden ? this.#root : this.#field).focus({ preventScroll: true });
  }

  /**
   * Starts to take text, and tells an input method where to show its candidates.
   * @param {number} left
   * @param {number} top
   * @param {number} height
   */
  typeAt(left, top, height) {
    Object.assign(this.#field.style, { left: `${left}px`, top: `${top}px`, height: `${height}px` });
    if (this.#field.hidden) {
      this.#field.hidden = false;
      this.focus();
    }
  }

  stopTyping() {
    this.#field.hidden = true;
    this.focus();
  }

  /** @param {string} text */
  copy(text) {
    navigator.clipboard?.writeText(text).catch(() => {}); // a frame may not be allowed to
  }

  /**
   * @param {KeyboardEvent} event
   * @param {"down" | "up"} action
   */
  #key(event, action) {
    const ours = [document.body, this.#root, this.#field].includes(/** @type {HTMLElement} */ (event.target));
    if (action === "down" && (!ours || event.isComposing || event.key === "Process")) {
      return;
    }
    const key = event.code || event.key; // a phone's Backspace and Enter have no place
    const types = !this.#field.hidden && ([...event.key].length === 1 || /^(Dead|Unidentified)$/.test(event.key));
    if (ours && !types && !event.ctrlKey && !event.metaKey && !browserKeys.has(key)) {
      event.preventDefault(); // or Space and the arrows would scroll the page round this one
    }
    if (key === "Enter" && event.altKey && action === "down") {
      if (!event.repeat) {
        this.#toggleFullscreen();
      }
      return;
    }
    const modifiers = { alt: event.altKey, control: event.ctrlKey, platform: event.metaKey, shift: event.shiftKey };
    if (!Object.values(modifiers).includes(true) && !event.getModifierState("AltGraph")) {
      this.#labels.learnKey(key, event.key);
    }
    this.#send({ kind: "key", key, action, repeat: event.repeat, modifiers });
  }

  /** @param {string} text empty if a composition was abandoned */
  #commit(text) {
    this.#field.value = "";
    this.#text(text, text === "");
  }

  /**
   * @param {string} text
   * @param {boolean} composing
   */
  #text(text, composing) {
    this.#send({ kind: "text", text: text.slice(0, maxText), composing });
  }
}
