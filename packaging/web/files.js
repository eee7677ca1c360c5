// The user's files: those that are picked or dropped go into one folder, and what is saved there is downloaded.

// A level refers to these, so they are opened only if they come alone.
const companion = /\.(tsx|tsj|tx|ldtkl|png|pgm)$/i;

export class Files {
  dropped = [];
  #picked;

  constructor(fs, folder, wake, warn) {
    Object.assign(this, { fs, folder, wake, warn });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
      event.preventDefault();
      this.dropped.push(...(await this.#takeIn([...event.dataTransfer.files])));
      wake();
    });
    // Every save ends in a rename. A recent file may lie in the folder of another link.
    const rename = fs.rename;
    fs.rename = (from, to) => {
      rename(from, to);
      if (to.includes("/files/")) this.#download(to);
    };
  }

  pick(extensions, wantsFolder) {
    const picker = document.createElement("input");
    // A level's companions have other extensions, so there nothing is filtered out.
    const accept = extensions.includes(".tmx") ? "" : extensions;
    Object.assign(picker, { type: "file", multiple: true, accept, webkitdirectory: wantsFolder });
    const answer = (path) => {
      this.#picked = path;
      this.wake();
    };
    this.#picked = undefined;
    picker.addEventListener("cancel", () => answer(""));
    picker.addEventListener("change", async () => {
      const files = [...picker.files];
      const [first = "", ...others] = await this.#takeIn(files);
      if (!wantsFolder) this.dropped.push(...others);
      answer(wantsFolder && first ? `${this.folder}/${files[0].webkitRelativePath.split("/")[0]}` : first);
    });
    picker.click();
  }

  takePick() {
    const path = this.#picked;
    this.#picked = undefined;
    return path;
  }

  // Returns the paths to open.
  async #takeIn(files) {
    const paths = [];
    for (const file of files) {
      const path = `${this.folder}/${file.webkitRelativePath || file.name}`;
      try {
        const bytes = new Uint8Array(await file.arrayBuffer());
        this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.fs.writeFile(path, bytes, { canOwn: true });
        paths.push(path);
      } catch (error) {
        this.warn(`${file.name} cannot be read: ${error.message}`);
      }
    }
    const mains = paths.filter((path) => !companion.test(path));
    return mains.length > 0 ? mains : paths;
  }

  #download(path) {
    const keptMilliseconds = 60_000;
    const href = URL.createObjectURL(new Blob([this.fs.readFile(path)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), keptMilliseconds);
  }
}
