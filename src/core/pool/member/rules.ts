import { type Egress, NO_TRAIN_ROUTING } from "../egress.ts";

// What the guard extension holds a member to. It runs inside pi, so nothing here may use Bun.

export const RULES_FILE = "rules.json";
/** Starts a line on a member's stderr that is fit to show to whoever asked for the lease. */
export const REASON_PREFIX = "specflo-member: ";

export interface MemberRules {
  readonly egress: Egress;
  readonly provider: string;
  readonly deny: readonly string[];
}

export interface ModelInUse {
  readonly provider: string;
  readonly api: string;
  readonly baseUrl: string;
  readonly compat?: object;
  readonly samplingParams?: object;
}

const PRIVATE_IPV4 = /^(127|10|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/;
const PRIVATE_IPV6 = /^\[(::1|f[cd][0-9a-f]{2}:.*)\]$/;
const PRIVATE_NAME = /^[\w-]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

/** Why a member may not talk to this model, if it may not. */
export function breachOf({ egress, provider }: MemberRules, model: ModelInUse | undefined): string | null {
  if (model?.provider !== provider) return "pi chose no model of the member's provider";
  if (egress === "local") {
    const host = URL.canParse(model.baseUrl) ? new URL(model.baseUrl).hostname : "";
    const near = [PRIVATE_IPV4, PRIVATE_IPV6, PRIVATE_NAME].some((pattern) => pattern.test(host));
    return near ? null : "its egress is local, but its model is not at a loopback or private address";
  }
  if (egress === "open") return null;
  // pi sends the routing flags on this API alone, and lets a model's own `provider` parameter replace them.
  const routing = { ...(model.compat as { openRouterRouting?: Record<string, unknown> })?.openRouterRouting };
  const flagged = Object.entries(NO_TRAIN_ROUTING).every(([key, value]) => routing[key] === value);
  const sent = model.api === "openai-completions" && flagged && !("provider" in { ...model.samplingParams });
  const advice = 'List the model in the models file with "api": "openai-completions" and no `provider` parameter';
  return sent ? null : `its egress is no-train, but its model's requests would not carry the routing flags. ${advice}`;
}

/** The first phrase that stands in a command as whole words. */
export function deniedPhrase(deny: readonly string[], command: string): string | undefined {
  const literal = (word: string): string => word.replace(/[^\w]/g, "\\$&");
  const pattern = (phrase: string): RegExp =>
    new RegExp(`(?<![\\w-])${phrase.split(/\s+/).map(literal).join("\\s+")}(?![\\w-])`);
  return deny.find((phrase) => pattern(phrase).test(command));
}
