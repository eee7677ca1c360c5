// Tells this tab's autosaves from those of other tabs, and live tabs from closed ones. Each tab holds a Web Lock on
// its autosaves, which the browser drops however the tab ends.
import { lockOf, randomName } from "./paths.js";

const millisecondsForAnswers = 250;

// Keeps the lock for as long as the page lives. There are none over plain HTTP, or where storage is forbidden.
function takeLock(name) {
  if (!navigator.locks) return true;
  return new Promise((answer) => {
    const hold = (lock) => {
      answer(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => answer(true));
  });
}

export class Tabs {
  ownName;
  #root;
  #held = new Set();
  #channel = new BroadcastChannel("sandpit tabs");

  constructor(stateFolder) {
    this.#root = `${stateFolder}/sandpit/recovery/editor-`;
    this.#channel.addEventListener("message", ({ data }) => {
      if (this.#held.has(data.asked)) this.#channel.postMessage({ held: data.asked });
    });
  }

  // A tab keeps its name through a reload. A duplicate of a tab inherits the name, finds it taken, and takes another.
  async start() {
    const earlier = history.state?.tab;
    const keepsName = earlier !== undefined && (await this.#take(this.#root + earlier));
    this.ownName = keepsName ? earlier : randomName(8);
    if (!keepsName) {
      await takeLock(this.#root + this.ownName);
      this.#held.add(this.#root + this.ownName);
    }
    history.replaceState({ ...history.state, tab: this.ownName }, "");
  }

  // Takes over the autosaves of closed tabs among these paths, so that no other tab offers them too.
  async adoptAbandoned(paths) {
    const locks = new Set(paths.map(lockOf).filter((lock) => lock?.startsWith(this.#root) && !this.#held.has(lock)));
    await Promise.all([...locks].map((lock) => this.#take(lock)));
  }

  // Whether the file is this tab's to read: any but another tab's autosave.
  mayUse = (path) => lockOf(path) === undefined || this.#held.has(lockOf(path));
  isOwnAutosave = (path) => lockOf(path) === this.#root + this.ownName;

  async #take(name) {
    const isFree = !(await this.#isAnswered(name)) && (await takeLock(name));
    if (isFree) this.#held.add(name);
    return isFree;
  }

  // Over plain HTTP a live tab has no lock to show, so it is asked as well. The wait also lets the lock of a page
  // that has just been reloaded lapse.
  #isAnswered(name) {
    return new Promise((answer) => {
      this.#channel.addEventListener("message", ({ data }) => {
        if (data.held === name) answer(true);
      });
      this.#channel.postMessage({ asked: name });
      setTimeout(() => answer(false), millisecondsForAnswers);
    });
  }
}
