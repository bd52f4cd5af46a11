import { greeting } from "./greeting.js";

const level = await (await fetch("../loads/site/level.json")).json();
postMessage([greeting, self.name, level.speed]);
