// Puts the binary in place of the script that starts it, which saves starting Node in every call.

const { linkSync, renameSync } = require("node:fs");
const { join } = require("node:path");
const { findBinary } = require("./find.js");

// On Windows, and under Yarn, a package's command is always run by Node.
if (process.platform !== "win32" && !/\byarn\//.test(process.env.npm_config_user_agent ?? "")) {
  const command = join(__dirname, "bin", "framestep");
  try {
    linkSync(findBinary(), `${command}.new`);
    renameSync(`${command}.new`, command);
  } catch {
    // The script stays. It works too, and explains a missing binary.
  }
}
