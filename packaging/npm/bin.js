#!/usr/bin/env node
// Runs the binary for this system. Where install.js has run, that binary stands in place of this file.

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { findBinary } = require("../find.js");

let binary;
try {
  binary = findBinary();
} catch (error) {
  console.error(`framestep: ${error.message}`);
  process.exit(3);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// A terminal sends Ctrl-C to both processes, and a second one would end framestep before it has cleaned up.
process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
