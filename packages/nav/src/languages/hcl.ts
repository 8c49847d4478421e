import type { Language } from "./language.ts";
import { byType, child, unquote } from "./nodes.ts";

/** HCL and Terraform. A block is named by its type and labels, as in `resource.aws_s3_bucket.logs`. */
export const hcl: Language = {
  name: "hcl",
  extensions: [".tf", ".tfvars", ".hcl"],
  rules: {
    block: (node) => ({
      kind: "block",
      name: node.namedChildren
        .filter((each) => each.type === "identifier" || each.type === "string_lit")
        .map((each) => unquote(each.text))
        .join("."),
      body: child(node, "block_start"),
    }),
    attribute: byType("key", "identifier"),
  },
};
