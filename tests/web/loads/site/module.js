note("module ran");
export const answer = 42;
