// biome-ignore lint/correctness/noUnusedVariables: the test reads it
const boss = { health: 9 };
