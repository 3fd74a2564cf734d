/** The ID under which the repo's whole suite is approved and recorded. */
export const SUITE_ID = "test_command";

/** What happened. `ids` is the only key that names entries, so that a renumbering has one place to look. */
export type EventBody = { readonly ids?: readonly string[] } & (
  | {
      readonly event: "check";
      readonly command: string;
      /** The command ran as `test_command`, not as one of the entries' own checks. */
      readonly suite?: true;
      readonly exit_code: number;
      readonly timed_out?: true;
      readonly duration_ms: number;
      readonly phase: string;
      readonly commit: string | null;
      readonly tree: string | null;
    }
  | {
      readonly event: "transition";
      readonly from: string;
      readonly to: string;
      /** Started with dependencies still open. */
      readonly forced?: true;
      readonly proof?: string;
      readonly reason?: string;
      readonly by?: string;
    }
  | { readonly event: "waiver"; readonly reason: string; readonly checks: readonly string[] }
  /** `checks[n]` belongs to `ids[n]`. A gate adds to what is approved; a person's `reason` replaces it. */
  | {
      readonly event: "approval";
      readonly checks: readonly (readonly string[])[];
      readonly gate?: string;
      readonly reason?: string;
    }
  | { readonly event: "edit"; readonly fields: readonly string[] }
  /** `ids` is the old entry, then the new one. */
  | { readonly event: "supersede" }
  | { readonly event: "drop"; readonly reason: string }
  | {
      readonly event: "phase";
      readonly from: string;
      readonly to: string;
      readonly commit: string | null;
      /** On archiving, the living requirements that the project added, modified or removed. */
      readonly living?: readonly string[];
    }
  | { readonly event: "review"; readonly of: string; readonly round: number }
  | {
      readonly event: "verdict";
      readonly of: string;
      readonly round: number;
      readonly verdict: string;
      readonly reason?: string;
    }
  /** In the events whose keys are listed, each ID in `map` now means its new one. */
  | { readonly event: "renumber"; readonly map: Readonly<Record<string, string>>; readonly keys: readonly string[] }
  /** A step of an unattended run. run-events.ts lists them. */
  | { readonly event: "run"; readonly step: string; readonly detail: Readonly<Record<string, unknown>> }
);

export type LedgerEvent = EventBody & {
  readonly at: string;
  /** Tells two events apart when branches are merged. */
  readonly key: string;
  readonly ids: readonly string[];
};

export type EventOf<Name extends LedgerEvent["event"]> = Extract<LedgerEvent, { event: Name }>;

export function eventsOf<Name extends LedgerEvent["event"]>(
  events: readonly LedgerEvent[],
  name: Name,
): EventOf<Name>[] {
  return events.filter((event): event is EventOf<Name> => event.event === name);
}
