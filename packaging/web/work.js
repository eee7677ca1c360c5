// The user's unsaved work, as the program's autosaves hold it.
import { filesFolderOf, lockOf, nameOf } from "./paths.js";

// The other files beside an autosave are called SCENE.json.SOMETHING.
const isAutosave = (path) => lockOf(path) !== undefined && /^[^.]+\.json$/.test(nameOf(path));

export const ownAutosaves = (store, tabs) => [...store.versions().keys()].filter((path) => isAutosave(path) && tabs.isOwnAutosave(path));

// The { name, content } of each file that an autosave gives the user: the scene, the original of its fork, and the text
// of a script that has not been applied.
export function filesOfAutosave(fs, path) {
  const has = (ending) => fs.analyzePath(path + ending).exists;
  const files = [{ name: nameOf(path), content: fs.readFile(path) }];
  if (has(".original")) files.push({ name: nameOf(path).replace(".json", "-original.json"), content: fs.readFile(`${path}.original`) });
  const { draft } = has(".files") ? JSON.parse(fs.readFile(`${path}.files`, { encoding: "utf8" })) : {};
  if (draft) files.push({ name: `${draft.script}.lua`, content: draft.text });
  return files;
}

// The program autosaves whenever its tab is hidden or closed. If that changes nothing, the autosave keeps its time, which
// so tells when the work was last changed.
export function keepTimeIfUnchanged(fs, replacement, path) {
  if (!isAutosave(path) || !fs.analyzePath(path).exists) return;
  const [before, after] = [fs.readFile(path), fs.readFile(replacement)];
  if (before.length !== after.length || before.some((byte, index) => byte !== after[index])) return;
  const modified = +fs.stat(path).mtime;
  fs.utime(replacement, modified, modified);
}

// Whether a closed tab has left work that is older than a file which has been opened or saved since. To bring that
// back unasked could put it in the place of newer work.
export function hasStaleWork(store, tabs) {
  const versions = [...store.versions()];
  const timesOf = (isWanted) => versions.filter(([path]) => isWanted(path)).map(([, { modified }]) => modified);
  const left = timesOf((path) => isAutosave(path) && !tabs.isOwnAutosave(path));
  return timesOf(filesFolderOf).some((fileTime) => left.some((workTime) => workTime < fileTime));
}
