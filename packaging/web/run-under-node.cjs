// node run-under-node.cjs sandpit.js ARGUMENTS...: runs a command with the site's own program, on this machine's files.
const fs = require("node:fs");
const path = require("node:path");

const [script, ...options] = process.argv.slice(2);
require(path.resolve(script))({ preRun: [({ ENV }) => Object.assign(ENV, { HOME: process.env.HOME })] }).then((program) => {
  for (const entry of fs.readdirSync("/", { withFileTypes: true })) {
    if (!entry.isDirectory() || ["dev", "proc", "sys"].includes(entry.name)) continue;
    program.FS.mkdirTree(`/${entry.name}`);
    program.FS.mount(program.FS.filesystems.NODEFS, { root: `/${entry.name}` }, `/${entry.name}`);
  }
  program.FS.chdir(process.cwd());
  process.exitCode = program.callMain(options);
});
