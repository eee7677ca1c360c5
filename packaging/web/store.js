// Keeps the program's home folder in IndexedDB. It writes only what this tab has changed, so that two tabs lose
// nothing of each other's; Emscripten's own IDBFS would make the database a copy of the last one.
const millisecondsBetweenLooks = 500;
const largestKeptBytes = 64 * 2 ** 20;

const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  #database;
  #kept = new Map();

  constructor(fs, folder, warn) {
    Object.assign(this, { fs, folder, warn });
  }

  async start() {
    try {
      const opening = indexedDB.open("sandpit", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
      this.#database = await outcomeOf(opening);
      for (const { path, bytes } of await outcomeOf(this.#database.transaction("files").objectStore("files").getAll())) {
        this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.fs.writeFile(path, bytes);
      }
    } catch (error) {
      this.#complain(error);
      return;
    }
    this.#kept = this.#versions(this.folder);
    setInterval(() => this.#keep(), millisecondsBetweenLooks);
    // On the window, so that it comes after the program's own listener, which saves.
    addEventListener("visibilitychange", () => this.#keep());
  }

  #complain(error) {
    this.warn(`This browser cannot keep your work (${error?.name}). Save it as a file.`);
  }

  #versions(folder, found = new Map()) {
    for (const name of this.fs.readdir(folder)) {
      if (name.startsWith(".sandpit-") || name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const { mode, ino, mtime, size } = this.fs.stat(path);
      if (this.fs.isDir(mode)) this.#versions(path, found);
      else found.set(path, { size, stamp: `${ino} ${+mtime} ${size}` });
    }
    return found;
  }

  #keep() {
    const now = this.#versions(this.folder);
    const changed = [...now.keys()].filter((path) => now.get(path).stamp !== this.#kept.get(path)?.stamp);
    const gone = [...this.#kept.keys()].filter((path) => !now.has(path));
    this.#kept = now;
    if (changed.length + gone.length === 0) return;
    const transaction = this.#database.transaction("files", "readwrite");
    transaction.onabort = () => this.#complain(transaction.error);
    const files = transaction.objectStore("files");
    for (const path of gone) files.delete(path);
    for (const path of changed) {
      if (now.get(path).size <= largestKeptBytes) files.put({ path, bytes: this.fs.readFile(path) });
      else this.warn(`${path.split("/").pop()} is too large to be kept through a reload.`);
    }
    transaction.commit();
  }
}
