// A game that makes things as large as a test asks for. ../engine is the same game, and explains the verbs.

const state = { numbers: [], chain: null, ring: [], text: "" };

framestep.expose({
  state: () => state,
  verbs: {
    numbers(count) {
      state.numbers = new Uint8Array(count);
    },
    chain(depth) {
      for (let i = 0; i < depth; i++) state.chain = { next: state.chain };
    },
    ring(count) {
      state.ring = Array.from({ length: count }, () => ({}));
      for (const [i, link] of state.ring.entries()) link.next = state.ring[(i + 1) % count];
    },
    text(length) {
      state.text = "x".repeat(length);
    },
    emit(count, kinds, length) {
      const data = { text: "x".repeat(length) };
      for (let i = 0; i < count; i++) framestep.emit(`kind${i % kinds}`, data);
    },
    print(count, length) {
      const line = "x".repeat(length);
      for (let i = 0; i < count; i++) console.log(line);
    },
    take() {},
  },
});
