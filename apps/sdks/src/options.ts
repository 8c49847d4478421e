import type { ChildRequest, Harness, HarnessOptions, LoopOptions, RunChild } from "@x/harness";

/** A child agent that the model has asked for. */
export interface Child<Context = unknown> extends ChildRequest {
  /** Give these to `withWaymark` for the child's own agent. Closing that is then done for you, and its tokens are counted. */
  options: Omit<WaymarkOptions, "runChild">;
  /** What the SDK gave the parent's tool call, which has the run's context. */
  context: Context;
}

/** Options of every adapter. */
export interface WaymarkOptions<Context = unknown>
  extends HarnessOptions,
    Omit<LoopOptions, "runChild" | "wholeResults"> {
  /** A harness to share between conversations, which you then close. None of its options can be changed beside it. */
  harness?: Harness;
  /** Gives the model `waymark_run`, a shell on this machine or on the `executor`. */
  shell?: boolean;
  /** Runs a child agent to its end with your own agent, and so gives the model the spawn tool. Throw if it failed. */
  runChild?(child: Child<Context>): ReturnType<RunChild>;
  /** `false` leaves out the spawn tool, even with a `runChild`. */
  spawn?: boolean;
}
