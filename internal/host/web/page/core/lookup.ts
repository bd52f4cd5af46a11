/** A name that the game lacks. The host adds the nearest of `names`, or lists them. */
export class UnknownName extends Error {
  constructor(
    message: string,
    readonly wrong: string,
    readonly names: string[],
  ) {
    super(message);
  }
}

/** A refusal by the agent. Its message is shown as it is, with no stack. */
export class Refusal extends Error {}
