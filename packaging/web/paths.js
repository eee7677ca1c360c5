// Where things lie in the program's file system. Each link has folders of its own, so that following one never
// touches the user's own work.
export const home = "/home/user";
const anyBase = `^${home}(/links/\\w+)?`;
const startOf = (pattern) => (path) => pattern.exec(path)?.[0];

export function baseFolderFor(fragment) {
  if (!fragment) return home;
  let hash = 0n;
  for (const letter of fragment) hash = BigInt.asUintN(64, hash * 1099511628211n + BigInt(letter.codePointAt(0)));
  return `${home}/links/${hash.toString(16)}`;
}

// Each of these gives undefined for a path that lies elsewhere.
export const filesFolderOf = startOf(new RegExp(`${anyBase}/files/`));
export const pickFolderOf = startOf(new RegExp(`${anyBase}/files/picks/[0-9a-f]{8}(?=/)`));
// The start of an autosave's path that tells its tab, which names its lock. Recovery calls a folder editor-TAB-XXXXXX,
// and release 2 called it editor-XXXXXX.
export const lockOf = startOf(new RegExp(`${anyBase}/state/sandpit/recovery/editor-[^-/]+`));

export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

export function randomName(bytes) {
  const digits = (byte) => byte.toString(16).padStart(2, "0");
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), digits).join("");
}

// What Map.groupBy does in the newest browsers.
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
