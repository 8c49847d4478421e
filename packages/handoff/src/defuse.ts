import { stripControls } from "@x/core";

/** Prose stays word for word, except that it cannot open or close one of our blocks. */
export function defuse(text: string): string {
  return stripControls(text).replace(/<(?=\/?(?:waymark|summary))/gi, "&lt;");
}
