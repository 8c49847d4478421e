import { library } from "../../tsup.base.ts";

export default { ...library, entry: { index: "src/index.ts", documents: "src/documents/index.ts" } };
