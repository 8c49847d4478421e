/** All that a harness can tell of what is stored. A frozen `answers.json` is what its own release gave for this. */
export async function readStore({ libraries, stats }) {
  const memory = await libraries.memory();
  const decisions = await libraries.decisions();
  const captures = await libraries.captures();
  const handoffs = await libraries.handoffs();
  const inForce = ["active", "contested"];
  const outOfUse = ["candidate", "superseded", "deprecated", "forgotten", "rejected", "merged", "unreviewed"];
  const records = memory.list({ status: [...inForce, ...outOfUse], anyBranch: true }).items;
  const runs = (await captures.list({ limit: 100 })).items.toSorted((a, b) => a.id.localeCompare(b.id));
  const notebooks = await Promise.all(["retry", "release"].map((task) => libraries.notebook(task)));
  const { outputs, netBytes } = (await stats()).bill;
  return {
    records: await Promise.all(records.map(({ id }) => memory.show(id))),
    inbox: (await memory.inbox({ limit: 100 })).items.map(({ id, needs }) => ({ id, needs })),
    rawMemories: memory.rawMemories(),
    decisions: await Promise.all(decisions.list().items.map(({ id }) => decisions.show(id))),
    captures: runs,
    capturedBytes: runs.map(({ id }) => Buffer.concat([...captures.raw(id)]).length),
    verified: await captures.verify(),
    fixes: await captures.fixes(),
    bill: { outputs, netBytes },
    notebooks: notebooks.map((notebook) => ({ pages: notebook.pages(), topic: notebook.topic() })),
    handoffs: handoffs.list().toSorted((a, b) => a.id.localeCompare(b.id)),
    sharedButNotAccepted: [...memory.arrivals().files, ...decisions.arrivals().files],
    problems: [...memory.problems(), ...decisions.problems(), ...handoffs.problems()],
  };
}
