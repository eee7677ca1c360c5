// Turns the page's events into the editor's, which are numbered as GLFW's.
const kinds = { move: 0, button: 1, key: 2, letter: 3, scroll: 4 };
const [released, pressed, repeated] = [0, 1, 2];
const nowhere = -1e6;

const namedKeys = {
  " ": 32, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Insert: 260, Delete: 261, ArrowRight: 262, ArrowLeft: 263,
  ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269, F1: 290, F2: 291,
  Shift: 340, Control: 341, Alt: 342, Meta: 343,
};
const signs = { Comma: ",", Minus: "-", Period: ".", Slash: "/", Semicolon: ";", Equal: "=", BracketLeft: "[", BracketRight: "]" };
// With Ctrl, the editor takes only these, so that reloading, zooming, finding and the tabs stay the browser's. Ctrl+V
// is left to the browser too, which then hands over the clipboard.
const ownWithControl = new Set([..."ACDEIKOPSXYZ,"].map((letter) => letter.charCodeAt(0)));
const ownWhileTyping = new Set([..."FGH/ "].map((letter) => letter.charCodeAt(0)));
const ownWithControlAndShift = new Set([..."SZ"].map((letter) => letter.charCodeAt(0)));

// By its place on a US keyboard.
function placeOf(event) {
  const letter = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] ?? signs[event.code];
  return namedKeys[event.key] ?? letter?.charCodeAt(0);
}

export class Input {
  isOnAMac = /Mac|iPad/.test(navigator.platform);
  isTyping = false;
  clipboard = "";
  #events = [];
  #isWoken = false;
  #held = new Map();

  // In a page of someone else's, the wheel scrolls that page until the canvas has been clicked.
  constructor(canvas, isEmbedded) {
    canvas.addEventListener("pointermove", (event) => this.#point(event));
    canvas.addEventListener("pointerleave", () => this.#events.push([kinds.move, nowhere, nowhere, 0, 0, 0, 0]));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
      this.#point(event);
    });
    for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, (event) => this.#point(event));
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      if (!isEmbedded || document.hasFocus()) this.#scroll(event);
    }, { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#release(event));
    addEventListener("blur", () => this.#releaseAll());
    addEventListener("paste", (event) => (this.clipboard = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n")));
    addEventListener("gamepadconnected", () => this.wake());
    addEventListener("resize", () => this.wake());
  }

  #ratio = devicePixelRatio;
  #buttons = 0;

  wake() {
    this.#isWoken = true;
  }

  hasEvents() {
    return this.#isWoken || this.#events.length > 0 || this.#ratio !== devicePixelRatio;
  }

  take() {
    this.#isWoken = false;
    this.#ratio = devicePixelRatio;
    return this.#events.shift();
  }

  copy(text) {
    this.clipboard = text;
    // The newer call is only there on a secure page.
    if (navigator.clipboard) return navigator.clipboard.writeText(text).catch(() => prompt("Copy this:", text));
    addEventListener("copy", (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    return document.execCommand("copy");
  }

  #hasControl(event) {
    return (this.isOnAMac ? event.metaKey : event.ctrlKey) && !event.getModifierState("AltGraph");
  }

  #modifiers(event) {
    return (event.shiftKey ? 1 : 0) | (this.#hasControl(event) ? 2 : 0) | (event.altKey ? 4 : 0);
  }

  #point(event) {
    this.#events.push([kinds.move, event.clientX, event.clientY, 0, 0, 0, 0]);
    for (const button of [0, 1, 2]) {
      const isDown = (event.buttons >> button) & 1;
      if (isDown !== ((this.#buttons >> button) & 1)) this.#events.push([kinds.button, 0, 0, button, 0, isDown, this.#modifiers(event)]);
    }
    this.#buttons = event.buttons;
  }

  #scroll(event) {
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    this.#events.push([kinds.scroll, -event.deltaX / notch, -event.deltaY / notch, 0, 0, 0, 0]);
    event.preventDefault();
  }

  #press(event) {
    const hasControl = this.#hasControl(event);
    const isLetter = [...event.key].length === 1 && !hasControl;
    const place = placeOf(event);
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0) : place;
    const isBrowsers = (event.altKey && !this.isTyping && event.key !== "Alt") || (event.key === "Tab" && (hasControl || !this.isTyping));
    if (isBrowsers) return;
    const own = event.shiftKey ? ownWithControlAndShift : ownWithControl;
    const isOurs = !hasControl || own.has(letter) || (this.isTyping && ownWhileTyping.has(letter)) || /^(Arrow|Home|End|Enter|Backspace|Delete)/.test(event.key);
    if (place !== undefined && (isOurs || event.key in namedKeys || letter === "V".charCodeAt(0))) {
      this.#held.set(place, letter);
      this.#events.push([kinds.key, 0, 0, place, letter, event.repeat ? repeated : pressed, this.#modifiers(event)]);
    }
    if (isLetter) this.#events.push([kinds.letter, 0, 0, event.key.codePointAt(0), 0, 0, 0]);
    if (isOurs && (isLetter || place !== undefined)) event.preventDefault();
  }

  #release(event) {
    // A Mac tells of no key that is let go while Cmd is down.
    if (event.key === "Meta") return this.#releaseAll();
    const place = placeOf(event);
    if (this.#held.has(place)) this.#events.push([kinds.key, 0, 0, place, this.#held.get(place), released, this.#modifiers(event)]);
    return this.#held.delete(place);
  }

  #releaseAll() {
    for (const [place, letter] of this.#held) this.#events.push([kinds.key, 0, 0, place, letter, released, 0]);
    this.#held.clear();
  }
}
