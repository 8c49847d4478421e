import { library } from "../../tsup.base.ts";

// tsup would bundle an optional dependency, and this one finds its program relative to itself.
export default { ...library, external: ["@vscode/ripgrep"] };
