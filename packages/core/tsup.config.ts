import { library } from "../../tsup.base.ts";

// chardet is loaded with `require`, which an ES module has only for code that is bundled with it.
export default { ...library, noExternal: ["chardet"] };
