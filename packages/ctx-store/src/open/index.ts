// For Waymark's own packages. The main entry would bring the code of every query into the start of `waymark run`.
export { openCaptures } from "../capture-store.ts";
