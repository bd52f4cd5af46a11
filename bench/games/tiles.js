import { random, run, state } from "./common.js";

const COLUMNS = 8;
const scoreLine = document.querySelector("p");

const tiles = Array.from({ length: 48 }, (_, index) => {
  const tile = document.createElement("div");
  tile.className = "tile";
  tile.textContent = index + 1;
  tile.style.background = `hsl(${index * 7.5} 60% 45%)`;
  tile.addEventListener("transitionend", () => {
    state.score += 1;
    tile.classList.add("landed");
  });
  tile.addEventListener("animationend", () => tile.classList.remove("landed"));
  return document.body.appendChild(tile);
});
tiles[0].classList.add("cursor");

function layOut() {
  tiles.forEach((tile, index) => {
    tile.style.translate = `${(index % COLUMNS) * 76}px ${Math.floor(index / COLUMNS) * 52}px`;
  });
}

function swapTwoTiles() {
  const first = Math.floor(random() * tiles.length);
  const second = Math.floor(random() * tiles.length);
  [tiles[first], tiles[second]] = [tiles[second], tiles[first]];
  layOut();
}

layOut();
setInterval(swapTwoTiles, 100);
run(() => {
  scoreLine.textContent = `Score ${state.score}, time ${(state.frame / 60).toFixed(1)}`;
});
