// What the page shows besides the game: the loading bar, messages and notices. All of it is set as text.

const noticeSeconds = 8;

/** Returns one of the elements of parts.html. @param {string} name */
export function element(name) {
  const found = document.getElementById(`og-${name}`);
  if (!found) {
    throw new Error(`the page has no #og-${name}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Node} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  element("progress").setAttribute("value", String(share));
}

export function endLoading() {
  element("loading").hidden = true;
}

/**
 * Covers the game with a message.
 * @param {string} title
 * @param {string} text
 * @param {Record<string, () => void>} buttons by their labels
 * @param {string} [details] for the game's author
 */
export function showMessage(title, text, buttons, details) {
  const row = Object.entries(buttons).map(([textContent, onclick]) => create("button", { textContent, onclick }));
  const panel = element("message");
  panel.replaceChildren(create("h1", { textContent: title }), create("p", { textContent: text }));
  panel.append(create("div", {}, ...row));
  if (details) {
    const summary = create("summary", { textContent: "Details" });
    panel.append(create("details", {}, summary, create("pre", { textContent: details })));
  }
  panel.hidden = false;
  endLoading();
}

export function hideMessage() {
  element("message").hidden = true;
}

let noticeTimer = 0;

/** Shows a line over the game for a while. An empty one takes the last away. @param {string} text */
export function showNotice(text) {
  const notice = element("notice");
  notice.textContent = text;
  notice.hidden = text === "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.setAttribute("hidden", ""), noticeSeconds * 1000);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offerFile(name, bytes) {
  create("a", { download: name, href: URL.createObjectURL(new Blob([bytes])) }).click();
}

/**
 * Calls back at each of the gestures after which a browser allows sound, full screen and a captured pointer.
 * @param {() => void} listener
 */
export function onGesture(listener) {
  for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
    addEventListener(type, listener, { capture: true });
  }
}
