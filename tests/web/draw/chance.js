export const SIZE = 32;

export const below = (limit) => Math.floor(Math.random() * limit);
export const between = (low, high) => low + Math.random() * (high - low);
export const chance = (probability) => Math.random() < probability;
export const pick = (...choices) => choices[below(choices.length)];

export function addCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  return document.body.appendChild(canvas);
}

/**
 * Gives a function that runs one of `actions`, which are `[weight, action]` pairs. Each program leaves
 * some out, so that the ones which force drawing do not hide faults in the others.
 */
export function mixOf(actions) {
  const chosen = actions.filter(([weight]) => chance(weight > 1 ? 0.85 : 0.4));
  const bag = chosen.flatMap(([weight, action]) => new Array(weight).fill(action));
  return () => pick(...bag)();
}
