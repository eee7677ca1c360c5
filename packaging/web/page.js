// Loads the program, and starts it on what the address asks for.
import { Files, download } from "./files.js";
import { Input } from "./input.js";
import { Notice, stopWith } from "./notice.js";
import { baseFolderFor, home, pickFolderOf } from "./paths.js";
import { Store } from "./store.js";
import { Tabs } from "./tabs.js";
import { filesOfAutosave, hasStaleWork, keepTimeIfUnchanged, ownAutosaves } from "./work.js";

const element = (id) => document.getElementById(id);
const canvas = element("canvas");

async function fetchProgram() {
  const response = await fetch("sandpit.wasm");
  if (!response.ok) throw new Error(`sandpit.wasm could not be fetched (${response.status})`);
  // A host that compresses gives the length of what it sends, and not of what arrives.
  const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(piece, next) {
      loaded += piece.length;
      if (total > 0) element("progress").value = loaded / total;
      element("message").textContent = `Loading: ${(loaded / 1e6).toFixed(1)} MB`;
      next.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

// What the program calls, through bridge.js.
function pageFor(input, files, store, tabs) {
  return {
    input,
    hasStaleWork: () => hasStaleWork(store, tabs),
    measure() {
      const { width, height } = canvas.getBoundingClientRect();
      const points = [Math.max(width, 1), Math.max(height, 1)];
      const pixels = points.map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
      return [...points, ...pixels];
    },
    // In the order of PageText.
    texts: [
      () => location.href.split("#")[0],
      () => input.clipboard,
      () => files.drops.shift(),
      () => files.takePick(),
      () => files.keptPicks.shift(),
      () => files.folder,
      () => history.state?.note,
    ],
    pick: (extensions, wantsFolder) => files.pick(extensions, wantsFolder),
    showState(cursor, isTyping) {
      canvas.style.cursor = cursor;
      input.isTyping = isTyping;
    },
  };
}

// Every save ends in a rename.
function onSave(fs, listener) {
  const rename = fs.rename;
  fs.rename = (from, to) => {
    keepTimeIfUnchanged(fs, from, to);
    rename(from, to);
    listener(to);
  };
}

// Connects the program to the page. A page that is embedded in another reads and keeps nothing.
async function connect(program, folder, tabs, isEmbedded) {
  let isRunning = true;
  const input = new Input(canvas, isEmbedded);
  const files = new Files(program.FS, `${folder}/files`, () => input.wake(), (message) => notice.warn(message));
  const store = new Store(program.FS, tabs, {
    onFailures: (failures) => notice.showFailures(failures),
    onCleared: () => notice.showCleared(),
    onTooLarge: (name) => notice.warn(`${name} is too large to be kept through a reload.`),
    onArrived(paths) {
      const picks = new Set(paths.map(pickFolderOf).filter((pick) => pick !== undefined));
      for (const pick of picks) files.noteKeptPick([...store.versions(pick).keys()]);
      input.wake();
    },
  });
  const notice = new Notice(() => {
    if (isRunning) program._sandpit_keep_work();
    const autosaves = ownAutosaves(store, tabs);
    for (const path of autosaves) filesOfAutosave(program.FS, path).forEach(download);
    return autosaves.length;
  });
  onSave(program.FS, (path) => {
    files.noteSaved(path);
    // At once, so that another tab has the new settings before it can change them.
    if (path.startsWith(home)) queueMicrotask(() => store.keep());
  });
  if (!isEmbedded) await store.start();
  program.page = pageFor(input, files, store, tabs);

  const stop = (event) => {
    isRunning = false;
    // Drawing fails too once the graphics are gone.
    const hasGraphics = !canvas.getContext("webgl2").isContextLost();
    const cause = hasGraphics ? `sandpit has stopped (${event.message}).` : "The browser has taken the graphics away.";
    const offersDownload = ownAutosaves(store, tabs).length > 0;
    const isKept = !store.workFailure;
    const advice = isKept
      ? "Reload the page: work that is more than a second or two old has been kept."
      : `This browser has not kept your work. ${offersDownload ? "Download it before you reload" : "Reload"} the page.`;
    stopWith(`${cause} ${advice}`, { offersDownload });
  };
  addEventListener("error", stop);
  canvas.addEventListener("webglcontextlost", stop);
  addEventListener("beforeunload", (event) => {
    if (!isEmbedded && store.workFailure && ownAutosaves(store, tabs).length > 0) event.preventDefault();
  });
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    stopWith("sandpit draws with WebGL 2, which this browser does not offer. Turn on hardware acceleration in its settings, or use a current Firefox, Chrome or Safari.");
    return;
  }
  const fragment = location.hash.slice(1);
  const fields = fragment.split("&");
  const isEmbedded = fields.includes("view=embed");
  element("links").hidden = isEmbedded;
  canvas.classList.toggle("above-links", !isEmbedded);
  const folder = baseFolderFor(fragment);
  const tabs = new Tabs(`${folder}/state`);
  element("message").textContent = "Loading";
  const [wasmBinary] = await Promise.all([fetchProgram(), tabs.start()]);
  const variables = { HOME: home, XDG_STATE_HOME: `${folder}/state`, SANDPIT_TAB: tabs.ownName };
  const program = await loadSandpit({ wasmBinary, preRun: [({ ENV }) => Object.assign(ENV, variables)] });
  program.FS.mkdirTree(`${folder}/files`);
  if (isEmbedded) {
    element("whole").href = "#" + fields.filter((field) => field !== "view=embed").join("&");
    element("whole").hidden = false;
  }
  await connect(program, folder, tabs, isEmbedded);

  const options = fragment ? [location.href] : [];
  if (new URLSearchParams(location.search).has("probe")) {
    options.push("--probe", "/tmp/probe");
    window.readProbe = () => JSON.parse(program.FS.readFile("/tmp/probe", { encoding: "utf8" }));
  }
  if (program.callMain(options) !== 0) throw new Error("the browser's console has the cause");
  element("cover").hidden = true;
  if (!isEmbedded) canvas.focus();
}

addEventListener("hashchange", () => location.reload());
start().catch((error) => stopWith(`sandpit could not start: ${error.message}.`));
