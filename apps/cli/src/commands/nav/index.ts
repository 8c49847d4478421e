import type { Group } from "../../framework/command.ts";
import { find, graph, search, symbols } from "./find.ts";
import { lookup, servers } from "./lookup.ts";
import { map, outline, show } from "./read.ts";

const nav: Group = {
  summary: "Read a repository, from its broad shape down to one item. Nothing is written to it.",
  example: "waymark nav show src/cart.ts::Cart::total",
  commands: {
    find,
    map,
    outline,
    show,
    symbols,
    search,
    imports: graph("imports", "List what a file imports"),
    dependents: graph("dependents", "List the files that import a file"),
    definition: lookup("definition", "Find where a name is defined"),
    references: lookup("references", "Find where a name is used"),
    implementation: lookup("implementation", "Find what implements an interface or method"),
    "type-definition": lookup("type-definition", "Find where a value's type is defined"),
    hover: lookup("hover", "Show a name's type and documentation"),
    callers: lookup("callers", "Find the calls of a function"),
    callees: lookup("callees", "Find the functions that a function calls"),
    supertypes: lookup("supertypes", "Find the types that a type extends"),
    subtypes: lookup("subtypes", "Find the types that extend a type"),
    servers,
  },
};

export default nav;
