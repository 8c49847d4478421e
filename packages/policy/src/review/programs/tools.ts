// Tools with subcommands. A word counts as a verb only where that tool expects one.
import { namedOutputs, type Options, parseOptions } from "../options.ts";
import { type Arg, among, destructive, each, type Judgement, type Rule, readOnly, unknown, writing } from "../rule.ts";

interface Tool {
  /** Options that take a value and may come before the subcommand. */
  valued?: string;
  /** Each is matched against the start of the operands, joined by spaces. */
  reads?: string;
  writes?: string;
  destroys?: string;
  /** Options with which even a reading subcommand writes, or runs another program. */
  unsafe?: RegExp;
  /** Whether its options make this call destructive. */
  destroysIf?: (words: string, options: Options) => boolean;
}

const DESTROYS = destructive("deletes or publishes something outside the workspace");

/** Whether a call only says what it would do. */
export function isDryRun(args: readonly Arg[]): boolean {
  return args.some(({ value }) => /^--dry-?run(?:=(?:true|client|server))?$/.test(value));
}

function tool({ valued, reads, writes, destroys, unsafe, destroysIf }: Tool): Rule {
  return (args) => {
    const options = parseOptions(args, valued);
    const words = options.operands.map((arg) => arg.value).join(" ");
    const is = (verbs: string | undefined): boolean =>
      verbs !== undefined && new RegExp(`^(?:${verbs})(?: |$)`).test(words);
    const asksHelp = args.at(-1)?.value === "--help" && !args.some(({ value }) => value === "--");
    if (!asksHelp && !isDryRun(args) && (is(destroys) || destroysIf?.(words, options))) return DESTROYS;
    const isPlain = !args.some(({ value }) => unsafe?.test(value));
    if (isPlain && (is(reads) || words === "version")) return options.unlessOpen(readOnly());
    const judgement = is(writes) ? writing("builds or installs") : unknown("is not known to only read");
    return { ...judgement, writes: namedOutputs(args) };
  };
}

const CONTAINERS: Tool = {
  valued: "-c -f -H -p --context --host --file --project-name --profile --env-file --project-directory",
  reads:
    "(?:compose |container |image |volume |network )?(?:ps|ls|images|logs|inspect|top|port|history)|info|compose config",
  destroys: "(?:container |image |volume |network |system |builder |buildx |compose )?(?:rm|rmi|remove|prune|kill)",
  unsafe: /^(?:-o|--output|--config)/,
  destroysIf: (words, options) => /^(?:compose )?down\b/.test(words) && options.has("-v --volumes --rmi"),
};

const github: Rule = (args, call) => {
  const options = parseOptions(args, "-X -f -F -H -q -R --method --field --raw-field --header --jq --input --repo");
  if (options.operands[0]?.value !== "api") {
    const reads =
      "(?:pr|issue|run|repo|release|workflow|label|gist) (?:view|list|diff|checks|status)|search|auth status|status";
    return tool({ valued: "-R --repo", reads, destroys: String.raw`\S+ delete(?:-\w+)?`, unsafe: /^(?:-w|--web)$/ })(
      args,
      call,
    );
  }
  const method = options.values("-X --method").at(-1)?.value.toUpperCase();
  if (method === "DELETE") return DESTROYS;
  const gets = method ? method === "GET" : !options.has("-f -F --field --raw-field --input");
  return gets ? options.unlessOpen(readOnly()) : unknown("can change something on GitHub");
};

const CLUSTER_VALUED = "-n -f -l -o -c --namespace --context --kube-context --filename --selector --output --container";
const CLUSTER_UNSAFE = /^--(?:kubeconfig|log-file|log-dir|profile|cache-dir|output-directory|post-renderer)/;

export const TOOLS: Record<string, Rule> = {
  ...each(
    "pip pip3",
    tool({ reads: "list|show|freeze|check", writes: "install|uninstall", unsafe: /^--(?:log|python)/ }),
  ),
  ...each("docker podman docker-compose", tool(CONTAINERS)),
  ...each(
    "terraform tofu",
    tool({ reads: "show|output|state (?:list|show)", destroys: "destroy|apply|state rm|workspace delete" }),
  ),
  pulumi: tool({ destroys: "destroy|up|stack rm" }),
  gh: github,
  aws: tool({
    valued: "--profile --region --output --endpoint-url --query",
    reads: String.raw`s3 ls|sts get-caller-identity|\S+ (?:describe|list)-\S+`,
    destroys: String.raw`s3 r[mb]|\S+ (?:batch-)?(?:delete|terminate|purge|deregister)(?:-\S+)?`,
    destroysIf: (words, options) => words.startsWith("s3 sync") && options.has("--delete"),
  }),
  // Their verb follows one to three nouns.
  ...each(
    "gcloud az",
    tool({ destroys: String.raw`(?:(?!(?:describe|show|list|create|logs|ssh) )\S+ ){1,4}(?:delete|rm|destroy|purge)` }),
  ),
  gsutil: tool({ reads: "ls|cat|du|stat", destroys: "rm|rb" }),
  kubectl: tool({
    valued: CLUSTER_VALUED,
    reads:
      "get|describe|logs|top|explain|events|api-resources|config (?:view|get-contexts|current-context)|rollout (?:status|history)",
    destroys: "delete|drain",
    unsafe: CLUSTER_UNSAFE,
  }),
  helm: tool({
    valued: CLUSTER_VALUED,
    reads: "list|ls|status|get|history",
    destroys: "uninstall|delete",
    unsafe: CLUSTER_UNSAFE,
  }),
  go: tool({
    valued: "-C",
    reads: "env|list|doc|mod (?:graph|why)",
    writes: "build|install|get|mod|fmt",
    unsafe: /^--?(?:w|u|toolexec|exec|export|compiled|mod|modfile|overlay|http)(?:=|$)/,
  }),
  cargo: tool({
    reads: "tree|metadata|locate-project|pkgid",
    writes: "build|check|add|install|fmt|clean",
    destroys: "publish|yank",
    unsafe: /^(?:--config|-Z)/,
  }),
  twine: tool({ destroys: "upload" }),
  gem: tool({ reads: "list", destroys: "push|yank" }),
};

const WIPES =
  /(?:^|[ :])(?:destroy|wipe|flush)(?: |$)|\b(?:db|database|migrate|migration|schema)[ :_-](?:reset|fresh|refresh|drop|purge)\b|\b(?:reset|drop)[:_-]db\b/;

/** Frameworks and scripts beyond any list still name a wipe in much the same words. */
export function judgeWipe(args: readonly Arg[]): Judgement | undefined {
  if (isDryRun(args) || args.at(-1)?.value === "--help") return undefined;
  const option = args.findIndex(({ value }) => value.startsWith("-"));
  const leading = args.slice(0, option < 0 ? 4 : Math.min(4, option)).filter(({ value }) => /^[\w:-]+$/.test(value));
  const accepts = args.some(({ value }) => among(value, "--force-reset --accept-data-loss"));
  const wipes = accepts || WIPES.test(leading.map(({ value }) => value).join(" "));
  return wipes ? destructive("wipes a database or a deployment, by its words") : undefined;
}
