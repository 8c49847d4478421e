/** A `RemoteStore` in memory, for one user and one project. */
export function memoryRemote() {
  const rows = new Map();
  let position = 0;
  return {
    lines: () => [...rows.values()],
    async exchange({ after, lines, limit }) {
      for (const line of lines) {
        const key = [line.project, line.log, line.key].join(" ");
        const known = rows.get(key);
        if (known && (line.line !== null || known.line === null)) continue;
        rows.delete(key);
        rows.set(key, { ...line, position: ++position });
      }
      const news = [...rows.values()].filter((row) => row.position > after).slice(0, limit);
      return { lines: news, position: news.length === limit ? news.at(-1).position : position };
    },
  };
}
