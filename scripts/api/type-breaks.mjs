// Tells an addition to a module's types from a break. Assignability alone cannot: a new field of a result makes the old
// result unfit for a function that takes the new one, and yet no program that got its result from us would notice.
import ts from "typescript";

const { TypeFlags, SymbolFlags, SignatureKind } = ts;
/** `out` is a value that we give to a program, and `in` is one that it gives to us. */
const flip = (direction) => (direction === "in" ? "out" : "in");
const isOptional = (symbol) => Boolean(symbol.flags & SymbolFlags.Optional);
const isObject = (type) => Boolean(type.flags & (TypeFlags.Object | TypeFlags.Intersection));
const membersOf = (type) => (type.isUnion() ? type.types : [type]);

/**
 * One sentence for each way in which a program written against the old modules would fail on the new ones.
 * `pairs` are `{name, old, now}`, the last two being files of `program`.
 */
export function typeBreaks(program, pairs) {
  const checker = program.getTypeChecker();
  const breaks = new Set();
  const compared = new Set();
  /** Old types that we give out. A program need never make one, so they may gain required fields. */
  const given = new Set();
  const taken = new Set();
  const newRequirements = [];

  const target = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isOurs = (type) =>
    !type.symbol?.declarations?.some((node) => /\/node_modules\//.test(node.getSourceFile().fileName));
  const literalsOf = (type) =>
    type
      .getProperties()
      .map((property) => [property.name, checker.getTypeOfSymbol(property)])
      .filter(([, value]) => value.isLiteral() || value.flags & (TypeFlags.BooleanLiteral | TypeFlags.Undefined));

  /** How well an object of a union stands for another: its tags must agree, and then shared fields count. */
  function likeness(old, now) {
    if (!isObject(now)) return -1;
    for (const [name, literal] of literalsOf(old)) {
      const tag = now.getProperty(name);
      if (tag && !checker.isTypeAssignableTo(literal, checker.getTypeOfSymbol(tag))) return -1;
    }
    const shared = old.getProperties().filter(({ name }) => now.getProperty(name));
    return shared.length + (old.symbol?.name === now.symbol?.name ? 0.5 : 0);
  }

  /** How well an overload stands for an old signature: by how many parameters are spelt the same. */
  function sameParameters(old, now) {
    const spelling = (signature, at) => checker.typeToString(signature.getTypeParameterAtPosition(at));
    return old.parameters.filter((_, at) => spelling(old, at) === spelling(now, at)).length;
  }

  function compareObjects(path, old, now, direction) {
    if (!isOurs(old)) {
      // A promise, an array or the like: only what it holds can have changed.
      const [before, after] = [old, now].map((type) => checker.getTypeArguments(type));
      if (old.symbol !== now.symbol && !checker.isArrayLikeType(old)) return compareValues(path, old, now, direction);
      for (const [at, type] of before.entries()) if (after[at]) compare(path, type, after[at], direction);
      return;
    }
    if (checker.isTupleType(old)) return;
    (direction === "out" ? given : taken).add(old);
    const name = old.aliasSymbol?.name ?? (old.isClassOrInterface() ? old.symbol.name : path);
    for (const property of old.getProperties()) {
      const here = `${name}.${property.name}`;
      const kept = now.getProperty(property.name);
      if (!kept) breaks.add(`${here} is gone`);
      else if (direction === "in" && isOptional(property) && !isOptional(kept)) newRequirements.push([old, here]);
      else compare(here, checker.getTypeOfSymbol(property), checker.getTypeOfSymbol(kept), direction);
    }
    const added = direction === "in" ? now.getProperties().filter((each) => !old.getProperty(each.name)) : [];
    for (const property of added) if (!isOptional(property)) newRequirements.push([old, `${name}.${property.name}`]);
    for (const kind of [SignatureKind.Call, SignatureKind.Construct]) {
      const signatures = checker.getSignaturesOfType(now, kind);
      for (const signature of checker.getSignaturesOfType(old, kind)) {
        const [best] = signatures.toSorted((a, b) => sameParameters(signature, b) - sameParameters(signature, a));
        if (best) compareCalls(name, signature, best, direction);
        else breaks.add(`${name} can no longer be called as it was`);
      }
    }
  }

  function compareCalls(path, old, now, direction) {
    if (direction === "out" && now.minArgumentCount > old.minArgumentCount) breaks.add(`${path} needs more arguments`);
    for (const [at, parameter] of old.parameters.entries()) {
      const here = `${path}(${parameter.name})`;
      // Unlike the parameter's own type, this has `undefined` where there is a default.
      const [before, after] = [old, now].map((signature) => signature.getTypeParameterAtPosition(at));
      if (now.parameters[at]) compare(here, before, after, flip(direction));
      else breaks.add(`${here} is gone`);
    }
    const result = old.getReturnType();
    if (!(result.flags & TypeFlags.Void)) compare(`${path}()`, result, now.getReturnType(), direction);
  }

  function compareValues(path, old, now, direction) {
    const [from, to] = direction === "in" ? [old, now] : [now, old];
    if (checker.isTypeAssignableTo(from, to)) return;
    breaks.add(`${path} was ${checker.typeToString(old)}, and is ${checker.typeToString(now)}`);
  }

  function compare(path, old, now, direction) {
    const key = `${old.id} ${now.id} ${direction}`;
    if (old === now || old.flags & TypeFlags.Instantiable || (isObject(old) && compared.has(key))) return;
    compared.add(key);
    const [before, after] = [membersOf(old), membersOf(now)];
    for (const member of before) {
      if (member.flags & TypeFlags.Instantiable) continue;
      if (isObject(member)) {
        const [best] = after.toSorted((a, b) => likeness(member, b) - likeness(member, a));
        if (likeness(member, best) >= 0) compareObjects(path, member, best, direction);
        else compareValues(path, member, now, "in");
      } else if (direction === "in" || member.isLiteral()) compareValues(path, member, now, "in");
    }
    if (direction === "in") return;
    // A new kind of result is an addition, but nothing in place of a result, or a number for a text, is not.
    const kinds = before.map((member) => checker.getBaseTypeOfLiteralType(member));
    for (const member of after) {
      const isOpen = isObject(member) ? before.some(isObject) : member.flags & TypeFlags.Instantiable;
      if (!isOpen && !kinds.some((kind) => checker.isTypeAssignableTo(member, kind)))
        compareValues(path, old, now, "out");
    }
  }

  const exportsOf = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const declared = [];
  for (const { name, old, now } of pairs) {
    const current = new Map(exportsOf(now).map((symbol) => [symbol.name, target(symbol)]));
    for (const symbol of exportsOf(old)) {
      const [before, after] = [target(symbol), current.get(symbol.name)];
      if (!after || (before.flags & SymbolFlags.Value && !(after.flags & SymbolFlags.Value))) {
        breaks.add(`${name} no longer exports ${symbol.name}`);
      } else if (before.flags & SymbolFlags.Value) {
        const [a, b] = [before, after].map((each) => checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(each)));
        compare(symbol.name, a, b, "out");
      } else declared.push([symbol.name, ...[before, after].map((each) => checker.getDeclaredTypeOfSymbol(each))]);
    }
  }
  for (const [name, old, now] of declared) {
    if (!membersOf(old).some((member) => taken.has(member))) compare(name, old, now, "out");
  }
  for (const [type, path] of newRequirements) if (!given.has(type)) breaks.add(`${path} is now required`);
  return [...breaks];
}
