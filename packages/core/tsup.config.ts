import { library } from "../../tsup.base.ts";

// These are loaded with `require`, which an ES module has only for code that is bundled with it.
export default {
  ...library,
  noExternal: ["chardet", "write-file-atomic"],
  banner: { js: "const require = (name) => process.getBuiltinModule(name), __filename = 'waymark';" },
};
