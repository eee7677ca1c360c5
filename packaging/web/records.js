// What is done to the database's records before the program sees them.
import { groupBy, pickFolderOf } from "./paths.js";

const textOf = (record) => new TextDecoder().decode(record.bytes);

// Release 2 kept no times. But beside each autosave it noted the versions of the files that the work belongs to, and
// a save compares those with the files. So the files get a time, and the notes get it too.
export function migrated(records, now) {
  const old = new Map(records.filter(({ modified }) => modified === undefined).map((record) => [record.path, record]));
  const withNewVersion = (key, noted) => {
    const size = old.get(noted?.path)?.bytes.length;
    if (size === undefined || String(size) !== noted.version?.[2]) return noted;
    return { ...noted, version: [Math.floor(now / 1000), (now % 1000) * 1e6, size, 0].map(String) };
  };
  const migratedBytes = (record) => {
    if (!record.path.endsWith(".json.files")) return record.bytes;
    try {
      return new TextEncoder().encode(JSON.stringify(JSON.parse(textOf(record), withNewVersion)));
    } catch {
      return record.bytes; // The program reports a damaged note.
    }
  };
  return [...old.values()].map((record) => ({ path: record.path, bytes: migratedBytes(record), modified: now }));
}

// The paths in picks that the recent files, the autosaves and the saved scenes no longer lead to. Nothing could open
// them again, and they would fill the storage.
export function unreachablePicks(records) {
  const unreached = groupBy(records, ({ path }) => pickFolderOf(path));
  const reached = unreached.get(undefined) ?? [];
  unreached.delete(undefined);
  // It grows as picks are reached, since a scene that was saved in one may name another.
  for (const record of reached) {
    if (unreached.size === 0 || !record.path.includes(".json")) continue;
    const text = textOf(record);
    for (const [folder, files] of unreached) {
      if (!text.includes(`${folder.split("/").pop()}/`)) continue;
      reached.push(...files);
      unreached.delete(folder);
    }
  }
  return [...unreached.values()].flat().map(({ path }) => path);
}
