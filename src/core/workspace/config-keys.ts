import * as t from "typanion";
import type { YamlValue } from "../documents/yaml-edit.ts";
import { parseDuration } from "./duration.ts";

interface ValueType<Value> {
  /** Completes "it accepts ...". */
  readonly accepts: string;
  /** Takes a YAML value or the text of a flag. Undefined means that it is not accepted. */
  readonly parse: (raw: unknown) => Value | undefined;
}

export interface ConfigKey<Value = YamlValue> extends ValueType<Value> {
  readonly about: string;
  readonly fallback: Value;
}

function coerced<Value>(raw: unknown, validator: t.StrictValidator<unknown, Value>): Value | undefined {
  const { value, errors } = t.as(raw, validator, { coerce: true, errors: false, throw: false });
  return errors ? undefined : value;
}

const word = (raw: unknown): unknown => (typeof raw === "string" ? raw.trim().toLowerCase() : raw);

const text: ValueType<string> = {
  accepts: "text that is not blank",
  parse: (raw) => (typeof raw === "object" || String(raw).trim() === "" ? undefined : String(raw)),
};

const optionalText: ValueType<string | null> = { ...text, parse: (raw) => (raw === null ? null : text.parse(raw)) };

const flag: ValueType<boolean> = {
  accepts: "true or false",
  parse: (raw) =>
    coerced(
      String(word(raw))
        .replace(/^(yes|on)$/, "true")
        .replace(/^(no|off)$/, "false"),
      t.isBoolean(),
    ),
};

/** The longest delay that a timer can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;

const duration: ValueType<string | number> = {
  accepts: "seconds, or a time such as 90s, 10m or 1h",
  parse: (raw) => {
    const ms = typeof raw === "object" ? null : parseDuration(String(raw));
    return ms && ms <= MAX_TIMER_MS ? (coerced(raw, t.isNumber()) ?? String(raw)) : undefined;
  },
};

function wholeNumber(min: number, max?: number): ValueType<number> {
  return {
    accepts: max === undefined ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`,
    parse: (raw) =>
      coerced(raw, t.cascade(t.isNumber(), t.isInteger(), t.isInInclusiveRange(min, max ?? Number.MAX_SAFE_INTEGER))),
  };
}

function oneOf<const Word extends string>(...words: Word[]): ValueType<Word> {
  return { accepts: `one of ${words.join(", ")}`, parse: (raw) => words.find((known) => known === word(raw)) };
}

function someOf<const Word extends string>(...words: Word[]): ValueType<readonly Word[]> {
  return {
    accepts: `a comma-separated list drawn from ${words.join(", ")}`,
    parse: (raw) => {
      const items = Array.isArray(raw) ? raw : (String(raw ?? "").match(/[^\s,[\]"']+/g) ?? []);
      return coerced(items.map(word), t.isArray(t.isEnum(words)));
    },
  };
}

function key<Value>(type: ValueType<Value>, fallback: NoInfer<Value>, about: string): ConfigKey<Value> {
  return { ...type, fallback, about };
}

export const AUTONOMY_LEVELS = ["safe", "autonomous", "yolo"] as const;

/** Every setting of `.specflo/config.yaml`, in the order that `config list` and a new file show them. */
export const CONFIG_KEYS = {
  projects_dir: key(text, "docs/projects", "The folder that holds the projects, from the repo root."),
  active_project: key(optionalText, null, "The project that commands work on. `specflo switch` changes it."),
  autonomy: key(oneOf(...AUTONOMY_LEVELS), "safe", "How far `specflo auto` goes unasked: safe, autonomous or yolo."),
  auto_max_passes: key(wholeNumber(1), 50, "How many passes an unattended run gets before it hands back."),
  context_threshold_percent: key(wholeNumber(1, 100), 25, "Context use, in percent, from which pi clears at a seam."),
  prior_projects: key(
    oneOf("historical", "binding"),
    "historical",
    "Earlier projects' decisions: historical or binding.",
  ),
  test_command: key(optionalText, null, "The shell command that runs the repo's whole test suite."),
  check_timeout: key(duration, "10m", "How long one check may run: seconds, or a time such as 10m."),
  require_checks: key(flag, false, "When true, a task with no check that can fail stops the plan."),
  required_reviews: key(someOf("spec", "plan"), [], "Artifacts that need a passing review to advance: spec, plan."),
  contracts_dir: key(text, "docs/contracts", "The folder that holds the contracts, from the repo root."),
  journey_command: key(optionalText, null, "The shell command that runs one journey contract's test file."),
  specs_dir: key(text, "docs/specs", "The folder that holds the living specs, from the repo root."),
  worktree_setup: key(optionalText, null, "The shell command that readies a fresh checkout, such as `npm ci`."),
  run_attempts: key(wholeNumber(1, 100), 3, "How many attempts `specflo run` gives a task before it blocks it."),
  run_review_rounds: key(wholeNumber(1, 100), 3, "How many review rounds a run holds before it hands back."),
  run_step_timeout: key(duration, "30m", "How long an agent may take over one step of a run."),
  prompt_registry: key(optionalText, null, "The base URL from which `specflo prompt add` fetches by name."),
  agent_space: key(text, "agents", "The herdr workspace or tmux session that agents' panes open in."),
  agent_transport: key(oneOf("rpc", "tui"), "rpc", "How `specflo agent start` runs pi by default: rpc or tui."),
} as const;

export type ConfigName = keyof typeof CONFIG_KEYS;
export type Config = { readonly [Name in ConfigName]: (typeof CONFIG_KEYS)[Name]["fallback"] };

export const CONFIG_NAMES = Object.keys(CONFIG_KEYS) as readonly ConfigName[];
