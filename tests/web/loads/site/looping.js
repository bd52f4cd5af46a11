// Never finishes its evaluation.
for (;;) {
  await new Promise(requestAnimationFrame);
  note("looped");
}
