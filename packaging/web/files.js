// The user's files. Each pick or drop goes into a folder of its own, and what is saved is downloaded.
import { filesFolderOf, folderOf, nameOf, randomName } from "./paths.js";

const mostFiles = 10_000;
// The program takes several paths as one text.
const listOf = (paths) => paths.join("\0");

// Adds { place, file } for a dropped file, or for each file in a dropped folder.
async function gather(entry, found) {
  if (found.length > mostFiles) throw new Error(`it is past the limit of ${mostFiles} files`);
  if (entry.isFile) {
    found.push({ place: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) });
    return;
  }
  const reader = entry.createReader();
  for (;;) {
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return;
    for (const inner of some.filter(({ name }) => !name.startsWith("."))) await gather(inner, found);
  }
}

export function download({ name, content }) {
  const keptMilliseconds = 60_000;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keptMilliseconds);
}

export class Files {
  // Lists of paths for the program to take: of what to open, and of the files in each pick that the browser has kept.
  drops = [];
  keptPicks = [];
  #picked;

  constructor(fs, folder, wake, warn) {
    Object.assign(this, { fs, folder, wake, warn });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#drop([...event.dataTransfer.items].filter(({ kind }) => kind === "file"));
    });
  }

  // For each file that the program has finished writing.
  noteSaved(path) {
    // A recent file may lie in the folder of another link.
    if (filesFolderOf(path)) download({ name: nameOf(path), content: this.fs.readFile(path) });
  }

  // For the files of a pick that has come from the browser's storage.
  noteKeptPick(paths) {
    this.keptPicks.push(listOf(paths));
  }

  pick(extensions, wantsFolder) {
    const picker = document.createElement("input");
    // What belongs with a level or a scenario has other extensions, so there nothing is filtered out.
    const accept = /\.(tmx|scen)/.test(extensions) ? "" : extensions;
    Object.assign(picker, { type: "file", multiple: true, accept, webkitdirectory: wantsFolder });
    const answer = (paths) => {
      this.#picked = listOf(paths);
      this.wake();
    };
    this.#picked = undefined;
    picker.addEventListener("cancel", () => answer([]));
    picker.addEventListener("change", async () => {
      answer(await this.#takeIn([...picker.files].map((file) => ({ place: file.webkitRelativePath || file.name, file }))));
    });
    picker.click();
  }

  takePick() {
    const paths = this.#picked;
    this.#picked = undefined;
    return paths;
  }

  async #drop(items) {
    // The items can be read only until the event has been handled.
    const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const found = [];
    for (const { entry, file } of dropped) {
      try {
        if (entry?.isDirectory) await gather(entry, found);
        else found.push({ place: file.name, file });
      } catch (error) {
        this.warn(`${entry?.name} cannot be read: ${error.message}`);
        return;
      }
    }
    const paths = await this.#takeIn(found);
    if (paths.length > 0) this.drops.push(listOf(paths));
    this.wake();
  }

  // Returns the paths of the files and folders that the user chose.
  async #takeIn(found) {
    const read = [];
    for (const { place, file } of found) {
      try {
        read.push({ place, bytes: new Uint8Array(await file.arrayBuffer()) });
      } catch (error) {
        this.warn(`${file.name} cannot be read: ${error.message}`);
      }
    }
    const pick = `${this.folder}/picks/${randomName(4)}`;
    const chosen = new Set();
    for (const { place, bytes } of read) {
      // Files of one name can be chosen together, from the results of a search.
      let folder = pick;
      for (let copy = 2; this.fs.analyzePath(`${folder}/${place}`).exists; ++copy) folder = `${pick}/${copy}`;
      this.fs.mkdirTree(folderOf(`${folder}/${place}`));
      this.fs.writeFile(`${folder}/${place}`, bytes, { canOwn: true });
      chosen.add(`${folder}/${place.split("/")[0]}`);
    }
    return [...chosen];
  }
}
