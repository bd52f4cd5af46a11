// Packs what GoReleaser has built into npm tarballs: `node packaging/npm/pack.mjs [DIST]` writes DIST/npm.

import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

const here = import.meta.dirname;
const root = resolve(here, "../..");
const dist = resolve(process.argv[2] ?? join(root, "dist"));
const out = join(dist, "npm");
const readJson = (name) => JSON.parse(readFileSync(join(dist, name), "utf8"));
const { version } = readJson("metadata.json");
const nodeNames = { windows: "win32", amd64: "x64" };

/**
 * @param {object} manifest
 * @param {Record<string, string>} files the source of each path in the package
 * @param {string} program the path that is executable
 */
function pack(manifest, files, program) {
  const folder = join(out, "package");
  for (const [path, source] of Object.entries({ LICENSE: "LICENSE", ...files })) {
    cpSync(resolve(root, source), join(folder, path));
  }
  chmodSync(join(folder, program), 0o755);
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2),
  );
  execFileSync("npm", ["pack", "--silent", "--pack-destination", out], { cwd: folder, stdio: "inherit" });
  rmSync(folder, { recursive: true });
}

const optionalDependencies = {};
for (const { type, path, goos, goarch } of readJson("artifacts.json")) {
  if (type !== "Binary") continue;
  const [os, cpu] = [goos, goarch].map((name) => nodeNames[name] ?? name);
  const name = `@framestep/${os}-${cpu}`;
  const description = `The framestep binary for ${os} on ${cpu}.`;
  optionalDependencies[name] = version;
  pack(
    { name, description, os: [os], cpu: [cpu], preferUnplugged: true },
    { [basename(path)]: path },
    basename(path),
  );
}

pack(
  {
    name: "framestep",
    description: "Drives, inspects and tests games frame by frame.",
    bin: { framestep: "bin/framestep" },
    types: "framestep.d.ts",
    scripts: { postinstall: "node install.js" },
    engines: { node: ">=18" },
    optionalDependencies,
  },
  {
    "bin/framestep": join(here, "bin.js"),
    "find.js": join(here, "find.js"),
    "install.js": join(here, "install.js"),
    "framestep.d.ts": "framestep.d.ts",
    "README.md": "README.md",
  },
  "bin/framestep",
);
