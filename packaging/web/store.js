// Keeps the program's home folder in IndexedDB, and in step with the other tabs. It writes only what this tab has
// changed; Emscripten's own IDBFS would make the database a copy of the last tab's files.
import { Database } from "./database.js";
import { filesFolderOf, folderOf, groupBy, home, lockOf, nameOf, pickFolderOf } from "./paths.js";
import { migrated, unreachablePicks } from "./records.js";

const millisecondsBetweenLooks = 500;
const millisecondsBetweenRetries = 3000;
const largestKeptBytes = 64 * 2 ** 20;
const settingsPath = `${home}/.config/sandpit/settings.json`;

// Each batch is written whole or not at all. The autosaves and settings are one, so that an old autosave goes only if
// its successor arrives. Each pick and each saved file is another, so that a large one cannot hold up the rest.
const workBatch = "work";
const batchOf = (path) => pickFolderOf(path) ?? (filesFolderOf(path) ? path : workBatch);

export class Store {
  #database = new Database(() => this.#startAgain());
  #channel = new BroadcastChannel("sandpit files");
  // By path, the version that the database is known to have, and the one that it was last sent.
  #kept = new Map();
  #sent = new Map();
  // By batch, the name of the error that its last write ended in.
  #failures = new Map();
  #isOpening = false;
  #hasLoaded = false;

  // `listener` has onFailures(store), onCleared(), onTooLarge(name) and onArrived(paths).
  constructor(fs, tabs, listener) {
    Object.assign(this, { fs, tabs, listener });
  }

  async start() {
    try {
      await this.#database.open();
      await this.#load();
    } catch (error) {
      this.#noteOutcome(workBatch, error);
    }
    this.#channel.onmessage = ({ data }) => this.#follow(data).catch(console.warn);
    setInterval(() => this.keep(), millisecondsBetweenLooks);
    setInterval(() => this.#retry(), millisecondsBetweenRetries);
    // On the window, so that it comes after the program's own listener, which saves.
    addEventListener("visibilitychange", () => this.keep({ retries: true }));
  }

  // The name of the error that keeps the autosaves and settings out of the database; undefined if they are in it.
  get workFailure() {
    return this.#failures.get(workBatch) ?? (this.#database.isOpen ? undefined : "InvalidStateError");
  }

  // The same for the files that were opened or saved.
  get fileFailure() {
    return [...this.#failures].find(([batch]) => batch !== workBatch)?.[1];
  }

  // Of the files in this tab, by path.
  versions(folder = home, found = new Map()) {
    for (const name of this.fs.readdir(folder)) {
      if (name.startsWith(".sandpit-") || name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const status = this.fs.stat(path);
      if (this.fs.isDir(status.mode)) this.versions(path, found);
      else found.set(path, this.#versionOf(path, status));
    }
    return found;
  }

  keep({ retries = false } = {}) {
    if (!this.#database.isOpen) return;
    const now = this.versions();
    // Settings that could not be read are not replaced by the defaults.
    if (!this.#hasLoaded) now.delete(settingsPath);
    const differsFrom = (known) => (path) => now.get(path)?.stamp !== known.get(path)?.stamp;
    const [isUnkept, isUnsent] = [this.#kept, this.#sent].map(differsFrom);
    const paths = [...new Set([...now.keys(), ...this.#kept.keys(), ...this.#sent.keys()])];
    const batches = groupBy(paths.filter((path) => isUnkept(path) || isUnsent(path)), batchOf);
    // The work goes first, in case there is room for only some.
    for (const batch of new Set([workBatch, ...batches.keys()])) {
      const changed = batches.get(batch) ?? [];
      const isDue = changed.some(isUnsent) || (retries && this.#failures.has(batch));
      if (isDue) this.#write(batch, changed, now);
    }
  }

  #versionOf(path, { ino, mtime, size } = this.fs.stat(path)) {
    return { size, modified: +mtime, stamp: `${ino} ${+mtime} ${size}` };
  }

  async #load() {
    const paths = await this.#database.paths();
    await this.tabs.adoptAbandoned(paths);
    const stored = await this.#database.read(paths);
    const updates = migrated(stored, Date.now());
    const unreachable = new Set(unreachablePicks(stored));
    const records = new Map([...stored, ...updates].map((record) => [record.path, record]));
    this.#place([...records.values()].filter(({ path }) => this.tabs.mayUse(path) && !unreachable.has(path)));
    this.#hasLoaded = true;
    await this.#database.write(updates, unreachable);
  }

  #place(records) {
    for (const { path, bytes, modified = Date.now() } of records) {
      this.fs.mkdirTree(folderOf(path));
      this.fs.writeFile(path, bytes, { canOwn: true });
      this.fs.utime(path, modified, modified);
      for (const known of [this.#kept, this.#sent]) known.set(path, this.#versionOf(path));
    }
    this.listener.onArrived(records.map(({ path }) => path));
  }

  async #write(batch, paths, now) {
    const note = (known) => paths.forEach((path) => (now.has(path) ? known.set(path, now.get(path)) : known.delete(path)));
    const present = paths.filter((path) => now.has(path));
    const isTooLarge = (path) => batch !== workBatch && now.get(path).size > largestKeptBytes;
    const written = present.filter((path) => !isTooLarge(path));
    // An older version of a file that has grown too large would come back in its place.
    const removed = paths.filter((path) => !now.has(path) || isTooLarge(path));
    for (const path of present.filter(isTooLarge)) this.listener.onTooLarge(nameOf(path));
    note(this.#sent);
    try {
      const records = written.map((path) => ({ path, bytes: this.fs.readFile(path), modified: now.get(path).modified }));
      await this.#database.write(records, removed);
      note(this.#kept);
      this.#noteOutcome(batch);
      this.#channel.postMessage({ written, removed });
      await this.#noteMissing();
    } catch (error) {
      this.#noteOutcome(batch, error);
    }
  }

  #noteOutcome(batch, error) {
    if (this.#failures.get(batch) === error?.name) return;
    if (error) this.#failures.set(batch, error.name);
    else this.#failures.delete(batch);
    this.listener.onFailures(this);
  }

  // Records can go without a word: the database may be emptied, or a new tab may drop a pick that this one still uses.
  async #noteMissing() {
    const expected = [...this.#kept.keys()].filter((path) => this.#kept.get(path).size <= largestKeptBytes);
    const stored = new Set(await this.#database.paths());
    const missing = expected.filter((path) => !stored.has(path));
    for (const path of missing) for (const known of [this.#kept, this.#sent]) known.delete(path);
    if (missing.includes(settingsPath)) this.listener.onCleared();
  }

  // Takes up what another tab has written.
  async #follow({ written, removed }) {
    const isShared = (path) => lockOf(path) === undefined;
    const records = await this.#database.read(written.filter(isShared));
    // A change of this tab's own that is still to be written is the newer one.
    const now = this.versions();
    const isUnchanged = (path) => now.get(path)?.stamp === this.#kept.get(path)?.stamp;
    this.#place(records.filter(({ path }) => isUnchanged(path)));
    for (const path of removed) {
      if (!isShared(path) || filesFolderOf(path) || !now.has(path)) continue;
      this.fs.unlink(path);
      for (const known of [this.#kept, this.#sent]) known.delete(path);
    }
  }

  // All that this tab has is written anew.
  #startAgain() {
    this.#hasLoaded = true;
    this.#kept.clear();
    this.#sent.clear();
    this.listener.onCleared();
    setTimeout(() => this.#retry(), millisecondsBetweenLooks);
  }

  async #retry() {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      if (!this.#database.isOpen) await this.#database.open();
      this.keep({ retries: true });
    } catch (error) {
      this.#noteOutcome(workBatch, error);
    }
    this.#isOpening = false;
  }
}
