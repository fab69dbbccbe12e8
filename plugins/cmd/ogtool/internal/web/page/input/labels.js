// What is printed on the player's keys and pad, where that is not as on a US keyboard or an Xbox's pad.

/** @type {Record<string, string>} */
const usPunctuation = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
  IntlBackslash: "",
};

/** The bottom, right, left and top buttons of Nintendo's and Sony's pads, by their USB vendors. */
const faceLabels = { "057e": "BAYX", "054c": "×○□∆" };

export class Labels {
  #send;
  /** What the game has been told, by key. @type {Map<string, string>} */
  #keys = new Map();
  #face = "";

  /** @param {(event: DeviceEvent) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** Only some browsers tell the layout, and not to a frame. Elsewhere keys are learned as they are pressed. */
  async askForLayout() {
    const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
    for (const [key, character] of layout ?? []) {
      this.learnKey(key, character);
    }
  }

  /**
   * @param {string} key
   * @param {string} character what it types with no modifier
   */
  learnKey(key, character) {
    const usual = /^(?:Key|Digit)(.)$/.exec(key)?.[1].toLowerCase() ?? usPunctuation[key];
    const text = character.toLowerCase() === usual ? "" : character.toLowerCase();
    if (usual !== undefined && [...character].length === 1 && text !== (this.#keys.get(key) ?? "")) {
      this.#keys.set(key, text);
      this.#send({ kind: "label", key, text });
    }
  }

  /** @param {Gamepad} pad the one in use */
  learnPad(pad) {
    const face = Object.entries(faceLabels).find(([vendor]) => pad.id.includes(vendor))?.[1] ?? "";
    if (face !== this.#face) {
      this.#face = face;
      for (const [i, button] of ["a", "b", "x", "y"].entries()) {
        this.#send({ kind: "label", buttons: [button], text: face[i] ?? "" });
      }
    }
  }
}
