// biome-ignore-all lint/suspicious/noExplicitAny: the shape of a game's data is not known here

/** Inside the game, and so inside the functions given to eval and as the state and expose options. */
declare const framestep: {
  /** The variables that the game's loop closes over, live and writable. */
  scope(): any;
  /** The instances of a class that existed when it first found any. */
  find(className: string): any[];
  /** Offers state, verbs, regions and more, as the option expose of open does. */
  expose(offer: object): void;
  /** Logs an event of the game's own. */
  emit(kind: string, fields?: object): void;
  readonly seed: number;
  /** This tick's exact length in ms. */
  readonly delta: number;
};
