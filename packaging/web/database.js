// The site's IndexedDB: a record of { path, bytes, modified } for each file. The time is in milliseconds.
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Database {
  #connection;

  // `onLost` is called when the browser takes the database away, as it does when the site's data is cleared.
  constructor(onLost) {
    this.onLost = onLost;
  }

  get isOpen() {
    return this.#connection !== undefined;
  }

  async open() {
    const opening = indexedDB.open("sandpit", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    const connection = await outcomeOf(opening);
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = undefined;
      this.onLost();
    };
    this.#connection = connection;
  }

  paths() {
    return outcomeOf(this.#files("readonly").getAllKeys());
  }

  // Leaves out those that are not there.
  async read(paths) {
    const files = this.#files("readonly");
    const records = await Promise.all(paths.map((path) => outcomeOf(files.get(path))));
    return records.filter((record) => record !== undefined);
  }

  // All of it is done, or none. It is handed over before this returns, since the page may be about to go.
  write(records, removedPaths) {
    return new Promise((resolve, reject) => {
      const files = this.#files("readwrite");
      const { transaction } = files;
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      for (const record of records) files.put(record);
      for (const path of removedPaths) files.delete(path);
      transaction.commit();
    });
  }

  #files(mode) {
    return this.#connection.transaction("files", mode).objectStore("files");
  }
}
