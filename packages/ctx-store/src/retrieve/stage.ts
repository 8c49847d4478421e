/** One stage of a transform. It passes rows on as they come, or at the end. */
export interface Stage {
  push(row: string): void;
  end?(): void;
}

export type Emit = (row: string) => void;

/** Makes a stage. `skip` counts a row that the step could make nothing of. */
export type Step = (argument: string, emit: Emit, skip: () => void) => Stage;
