import type { Options } from "framestep";

export const options: Options = { launch: ["sh", "run.sh"], build: "../../../agents/dotnet" };
