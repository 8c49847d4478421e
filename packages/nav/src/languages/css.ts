import type { Language, Rule } from "./language.ts";
import { child, eitherQuote, importOf, textOf } from "./nodes.ts";

const headed =
  (kind: string): Rule =>
  (node) => {
    const body = child(node, "block", "keyframe_block_list");
    const head = body && node.text.slice(0, body.startIndex - node.startIndex);
    // Spaced one way, so that a formatter does not rename the rule.
    const name = head
      ?.replace(/\s*,\s*/g, ", ")
      .replace(/\s*>\s*/g, " > ")
      .replaceAll("'", '"')
      .trim();
    return { kind, name, body };
  };

const quotes = eitherQuote(["string_value"]);

/** CSS. */
export const css: Language = {
  name: "css",
  extensions: [".css"],
  rules: {
    rule_set: headed("rule"),
    media_statement: headed("block"),
    supports_statement: headed("block"),
    keyframes_statement: headed("block"),
    at_rule: headed("block"),
  },
  imports: { import_statement: (node) => importOf(node.descendantsOfType("string_value")[0]) },
  layout: {
    optionalSemicolons: true,
    spell(node, source) {
      if (node.type === "color_value") return textOf(node, source).toLowerCase();
      return node.type === "float_value" ? textOf(node, source).replace(/^(-?)\./, "$10.") : quotes(node, source);
    },
  },
};
