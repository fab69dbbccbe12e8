// Following the pointer from its going down, and carrying things from one part of the page to another.
/** @import { Cargo } from "../types" */
import { attempt } from "../app.js";
import { h } from "./dom.js";

const SLACK = 4; // pixels that a click may move

/**
 * Calls move once the pointer has left where it went down, and then end, which is told whether it did. Escape calls
 * cancel instead.
 * @param {PointerEvent} down
 * @param {{move(event: PointerEvent): void, end(event: PointerEvent, moved: boolean): void, cancel?(): void}} handlers
 */
export function track(down, { move, end, cancel }) {
  const done = new AbortController();
  const options = { signal: done.signal, capture: true };
  let moved = false;
  const onMove = (/** @type {PointerEvent} */ event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK;
    if (moved) move(event);
  };
  const onUp = (/** @type {PointerEvent} */ event) => {
    done.abort();
    end(event, moved);
  };
  const giveUp = (/** @type {Event} */ event) => {
    event.stopPropagation();
    done.abort();
    cancel?.();
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointercancel", giveUp, options);
  addEventListener("keydown", (event) => event.key === "Escape" && giveUp(event), options);
}

/** @typedef {{accepts(cargo: Cargo): boolean, drop(cargo: Cargo, event: PointerEvent): unknown}} DropTarget */
/** @type {WeakMap<Element, DropTarget>} */
const targets = new WeakMap();

/** Lets things be dropped on an element. @template {Element} E @param {E} element @param {DropTarget} target */
export function dropTarget(element, target) {
  targets.set(element, target);
  return element;
}

/** @param {PointerEvent} event @param {Cargo} cargo */
function targetUnder(event, cargo) {
  let element = document.elementFromPoint(event.clientX, event.clientY);
  while (element && !targets.get(element)?.accepts(cargo)) element = element.parentElement;
  return element;
}

/**
 * Carries something under the pointer until it is let go.
 * @param {PointerEvent} down
 * @param {Cargo} cargo
 * @param {Node | string} look
 * @param {() => unknown} [onClick] if it never moved
 */
export function carry(down, cargo, look, onClick) {
  const ghost = h("div", { class: "ghost" }, look);
  /** @type {Element | null} */
  let over = null;
  const cancel = () => {
    ghost.remove();
    over?.classList.remove("dropping");
  };
  track(down, {
    cancel,
    move(event) {
      if (!ghost.isConnected) document.body.append(ghost);
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      over?.classList.remove("dropping");
      over = targetUnder(event, cargo);
      over?.classList.add("dropping");
    },
    end: attempt((event, moved) => {
      cancel();
      if (!moved) return onClick?.();
      const target = targetUnder(event, cargo);
      return target && targets.get(target)?.drop(cargo, event);
    }),
  });
}
