import { bash } from "./bash.ts";
import { dockerfile, make } from "./builds.ts";
import { c } from "./c.ts";
import { cpp } from "./cpp.ts";
import { csharp } from "./csharp.ts";
import { css } from "./css.ts";
import { dart } from "./dart.ts";
import { elixir } from "./elixir.ts";
import { components, notebook } from "./embedded.ts";
import { go } from "./go.ts";
import { hcl } from "./hcl.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { julia } from "./julia.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua.ts";
import { php } from "./php.ts";
import { powershell } from "./powershell.ts";
import { python } from "./python.ts";
import { r } from "./r.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { scala } from "./scala.ts";
import { graphql, protobuf, sql } from "./schemas.ts";
import { swift } from "./swift.ts";
import { tsx, typescript } from "./typescript.ts";
import { zig } from "./zig.ts";

/** The built-in languages. */
export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  python,
  rust,
  go,
  java,
  c,
  cpp,
  csharp,
  ruby,
  php,
  kotlin,
  swift,
  scala,
  dart,
  elixir,
  lua,
  zig,
  r,
  bash,
  powershell,
  hcl,
  css,
  julia,
  ...components,
  notebook,
  sql,
  protobuf,
  graphql,
  dockerfile,
  make,
];
