// Loads the program, and starts it on what the address asks for.
import { Files } from "./files.js";
import { Input } from "./input.js";
import { Store } from "./store.js";

const home = "/home/user";
const element = (id) => document.getElementById(id);
const canvas = element("canvas");

function stopWith(message) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = message;
}

function warn(message) {
  element("notice").hidden = false;
  element("notice").textContent = message;
}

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

// Each link keeps its work and files apart, so that following one never touches the user's own.
function folderFor(fragment) {
  if (!fragment) return home;
  let hash = 0n;
  for (const letter of fragment) hash = BigInt.asUintN(64, hash * 1099511628211n + BigInt(letter.codePointAt(0)));
  return `${home}/links/${hash.toString(16)}`;
}

// What the program calls, through bridge.js.
function pageFor(input, files) {
  return {
    input,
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
      () => files.dropped.shift(),
      () => files.takePick(),
      () => files.folder,
    ],
    pick: (extensions, wantsFolder) => files.pick(extensions, wantsFolder),
    showState(cursor, isTyping) {
      canvas.style.cursor = cursor;
      input.isTyping = isTyping;
    },
  };
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    stopWith("sandpit draws with WebGL 2, which this browser does not offer. Turn on hardware acceleration in its settings, or use a current Firefox, Chrome or Safari.");
    return;
  }
  const fragment = location.hash.slice(1);
  const fields = fragment.split("&");
  const isEmbedded = fields.includes("view=embed");
  const folder = folderFor(fragment);
  element("message").textContent = "Loading";
  const program = await loadSandpit({
    wasmBinary: await fetchProgram(),
    preRun: [({ ENV }) => Object.assign(ENV, { HOME: home, XDG_STATE_HOME: `${folder}/state` })],
  });
  program.FS.mkdirTree(`${folder}/files`);
  if (isEmbedded) {
    element("whole").href = "#" + fields.filter((field) => field !== "view=embed").join("&");
    element("whole").hidden = false;
  } else {
    await new Store(program.FS, home, warn).start();
  }
  const input = new Input(canvas, isEmbedded);
  program.page = pageFor(input, new Files(program.FS, `${folder}/files`, () => input.wake(), warn));

  const options = fragment ? [location.href] : [];
  if (new URLSearchParams(location.search).has("probe")) {
    options.push("--probe", "/tmp/probe");
    window.readProbe = () => JSON.parse(program.FS.readFile("/tmp/probe", { encoding: "utf8" }));
  }
  if (program.callMain(options) !== 0) throw new Error("the browser's console has the cause");
  element("cover").hidden = true;
  if (!isEmbedded) canvas.focus();
  const kept = "Reload the page: work that is more than a second or two old has been kept.";
  addEventListener("error", (event) => stopWith(`sandpit has stopped (${event.message}). ${kept}`));
  canvas.addEventListener("webglcontextlost", () => stopWith(`The browser has taken the graphics away. ${kept}`));
}

addEventListener("hashchange", () => location.reload());
start().catch((error) => stopWith(`sandpit could not start: ${error.message}.`));
