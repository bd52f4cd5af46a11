// What a browser tells a page at its real frames, told on ticks instead.

import { hooks } from "../core/hooks";
import { installAliases } from "./aliases";
import { installChanges } from "./changes";
import { installFocus } from "./focus";
import { installIntersectionObserver, tellIntersectionObservers } from "./intersection";
import { installListeners } from "./listeners";
import { installResizeObserver, tellResizeObservers } from "./resize";
import { installRoots } from "./roots";

export function installObservers(): void {
  installListeners();
  installAliases();
  installRoots();
  installChanges();
  installFocus();
  installResizeObserver();
  installIntersectionObserver();
  hooks.layout.push(tellResizeObservers, tellIntersectionObservers);
}
