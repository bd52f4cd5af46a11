// A test builds its game here with eval. The game notes what happens to it, and in which frame.
window.seen = [];
window.frame = 0;
window.note = (...words) => seen.push(`${frame}: ${words.join(" ")}`);
requestAnimationFrame(function count() {
  frame++;
  requestAnimationFrame(count);
});
