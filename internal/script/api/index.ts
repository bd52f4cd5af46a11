// The module "framestep" as play files see it, and the functions by which Go drives them.

import { attach } from "./attach";
import { describeError } from "./errors";
import { expect } from "./expect";
import { format } from "./format";
import { installGlobals } from "./globals";
import { runTest } from "./run";
import { collect, describe, hooks, test } from "./suite";

installGlobals();

export const module = { test, it: test, describe, ...hooks, expect, attach, open: native.open };
export { collect, describeError, format, runTest };
