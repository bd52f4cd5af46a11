import { expect } from "framestep";
import hosts from "./hosts.json";
import { conforms } from "./probe";

conforms("the host declares what hosts.json says, from which docs/hosts.md is made", [], (game) => {
  const { host, abilities } = game.status();
  expect(abilities.sort()).toEqual(hosts[host as keyof typeof hosts]);
});
