import { fileURLToPath } from "node:url";

/** The folder of the installed package. This code runs from its `dist/bin/`. */
export const packageDir = (): string => fileURLToPath(new URL("../..", import.meta.url));
