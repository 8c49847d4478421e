/** An object of an SDK's with some members replaced. The others, private state included, still belong to the original. */
export function overriding<T extends object>(original: T, members: Partial<T>): T {
  return new Proxy(original, {
    get(target, name) {
      if (Object.hasOwn(members, name)) return Reflect.get(members, name);
      const value = Reflect.get(target, name);
      const isMethod = typeof value === "function" && name !== "constructor" && !Object.hasOwn(target, name);
      return isMethod ? value.bind(target) : value;
    },
  });
}
