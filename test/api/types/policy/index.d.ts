import { Workspace, Env } from "../core/index.js";
type Effect = "read-only" | "writing" | "unknown" | "destructive" | "person-only";
type Wrapper = "run" | "guard" | "out exec";
type OutputUse = "shown" | "piped" | "redirected" | "substituted";
interface ReviewedCommand {
    text: string;
    program: string;
    argv?: string[];
    prefix: string[];
    effect: Effect;
    reason: string;
    via: string[];
    wrapper?: Wrapper;
    inside?: Wrapper;
    output: OutputUse;
    reads: string[];
}
interface Review {
    effect: Effect;
    reason: string;
    commands: ReviewedCommand[];
    errors: string[];
}
interface Confinement {
    temp: string[];
    protect: string[];
    cwd: string;
}
interface Sandbox {
    mode: "bubblewrap" | "sandbox-exec";
    program: string;
    args(confinement: Confinement): string[];
}
type GuardStatus = {
    mode: Sandbox["mode"];
    program: string;
} | {
    mode: "best-effort";
    why: string;
};
interface GuardOptions {
    workspace: Pick<Workspace, "cwd" | "root" | "home" | "git">;
    sandbox?: boolean;
    protect?: readonly string[];
    status?: GuardStatus;
    env?: Env;
}
type GuardPlan = {
    mode: GuardStatus["mode"];
    review: Review;
} & ({
    allowed: true;
    argv: string[];
    env: Record<string, string>;
    shell: string;
} | {
    allowed: false;
    reason: string;
});
interface Guard {
    status(): GuardStatus;
    plan(command: string | readonly string[]): GuardPlan;
}
declare function describeGuard(status: GuardStatus): string;
declare function createGuard(options: GuardOptions): Guard;
declare function isShellText(argv: readonly string[]): boolean;
declare function reviewCommand(command: string | readonly string[]): Review;
declare function renderReview(review: Review, budget?: number): string;
interface HostTools {
    tools?: readonly string[];
    command?: string | false;
}
interface PolicyModule {
    name: string;
    summary: string;
    text: string;
    source: "built-in" | "user";
    file: string;
}
interface PolicyOptions extends HostTools {
    dirs?: readonly string[];
}
interface Policy {
    standing: string;
    modules: PolicyModule[];
    module(name: string): PolicyModule;
    problems: string[];
}
declare function policyDirs(workspace: {
    home: string;
    identified: boolean;
    stateDir: string;
}): string[];
declare function loadPolicy(options?: PolicyOptions): Policy;
export { type Effect, type Guard, type GuardOptions, type GuardPlan, type GuardStatus, type HostTools, type OutputUse, type Policy, type PolicyModule, type PolicyOptions, type Review, type ReviewedCommand, type Wrapper, createGuard, describeGuard, isShellText, loadPolicy, policyDirs, renderReview, reviewCommand };
