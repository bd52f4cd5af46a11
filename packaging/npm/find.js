// Each system's binary is a package of its own, and npm installs the one that fits.

const { optionalDependencies } = require("./package.json");

/** @returns {string} */
exports.findBinary = () => {
  const name = `@framestep/${process.platform}-${process.arch}`;
  if (!(name in optionalDependencies)) {
    throw new Error(
      `there is no build for ${process.platform} on ${process.arch}. Build one with "go install".`,
    );
  }
  try {
    return require.resolve(`${name}/framestep${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    throw new Error(
      `the package ${name} is missing. Install framestep on this system, and without --omit=optional.`,
    );
  }
};
