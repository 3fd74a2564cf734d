import { distance } from "fastest-levenshtein";
import { fieldValue, fieldValues } from "../documents/document.ts";
import { type FieldLine, textField } from "../documents/entry-edits.ts";
import { firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { eventsOf } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import { filesOf } from "../projects/claims.ts";
import type { Traced } from "../projects/entries.ts";
import { isImported, LINK_VERBS, type LivingLink, linkOf } from "../projects/living-links.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { standingEntries } from "../projects/supersession.ts";
import { recordedWaivers } from "../proof/check-plan.ts";
import type { LivingRequirement, Statement } from "../specs/area.ts";
import { type LivingDraft, provenField } from "../specs/area-edits.ts";
import { areaFor, typedArea } from "../specs/area-name.ts";
import { CodeIndex } from "../specs/code-index.ts";
import { isStale } from "../specs/conflicts.ts";
import { isProvenBy } from "../specs/proven.ts";
import { statementText } from "../specs/statement-text.ts";
import { today } from "../workspace/clock.ts";

export interface LivingChange {
  readonly action: "added" | "modified" | "removed";
  readonly id: string;
  readonly requirement: string;
  readonly text: string;
  readonly file: string;
  /** Scenarios and checks that the living requirement had and no longer has. */
  readonly dropped: readonly string[];
}

const unique = (items: readonly string[]): string[] => [...new Set(items)];

/** The commands whose last run on this very tree passed. Outside git no tree can be told from another. */
function passedOn({ dir }: ProjectFiles, tree: string | null): Set<string> {
  const runs = eventsOf(readLedger(dir, /"check"/g), "check").filter((run) => tree !== null && run.tree === tree);
  const latest = new Map(runs.map(({ command, exit_code }) => [command, exit_code]));
  return new Set([...latest].flatMap(([command, code]) => (code === 0 ? command : [])));
}

/** Stages a complete project's active requirements in the living specs. `origin` is its archive folder's name. */
export class LivingMerge {
  readonly notes: string[] = [];
  /** Living requirements that have checks, which have not all passed on the files as they are. */
  readonly unproven: string[] = [];
  private readonly tasksOf = new Map<string, Task[]>();
  private readonly touched = new Map<string, string>();
  private readonly waived: ReadonlySet<string>;
  private readonly passed: ReadonlySet<string>;
  private readonly code: CodeIndex;
  private readonly standingDecision: (id: string) => Traced | null;

  constructor(
    private readonly files: ProjectFiles,
    private readonly living: LivingDraft,
    private readonly origin: string,
    codeRoot: string,
    tree: string | null,
  ) {
    const tasks = files.plan?.tasks ?? [];
    const standing = standingEntries(files.requirements);
    for (const task of tasks) {
      for (const id of task.from) this.tasksOf.getOrInsert(standing(id)?.id ?? id, []).push(task);
    }
    this.waived = new Set(recordedWaivers(files, tasks).map(({ id }) => id));
    this.passed = passedOn(files, tree);
    this.code = new CodeIndex(files.workspace, codeRoot);
    this.standingDecision = standingEntries(files.decisions);
  }

  /** Refuses with every fault at once. */
  stageAll(): LivingChange[] {
    const active = this.files.requirements.filter((requirement) => requirement.active);
    const results = active.map((requirement) => attempt(() => this.stage(requirement)));
    const faults = results.filter((result) => result instanceof SpecfloError);
    if (!faults[0]) return results.filter((result): result is LivingChange => result !== null);
    const messages = unique(faults.map(({ message }) => message));
    throw new SpecfloError(faults[0].code, [`${this.files.slug} was not archived.`, ...messages].join("\n"));
  }

  private stage(requirement: Traced): LivingChange | null {
    const { id: own, text, entry } = requirement;
    const link = this.checkedLink(requirement);
    const old = link?.target ? this.current(link, link.target) : null;
    const change = (action: LivingChange["action"], id: string, area: string, dropped: string[] = []): LivingChange => {
      return {
        action,
        id,
        requirement: own,
        text: action === "removed" && old ? old.text : text,
        file: this.living.open(area),
        dropped,
      };
    };
    if (link?.verb === "removes") {
      if (old) this.living.remove(old, `${this.origin}/${own}`);
      return old && change("removed", old.id, old.area);
    }
    const statement = this.statementOf(requirement, old);
    const isProven = isProvenBy(statement, this.passed, this.files.workspace.config.test_command);
    const proof = isProven ? [provenField(today(), statement, this.code.hashOf(statement.files))] : [];
    const more = [...this.provenance(requirement), ...proof];
    const lacksProof = !isProven && statement.checks.length > 0;
    if (old) {
      this.living.modify(old, statement, more);
      if (lacksProof) this.unproven.push(old.id);
      const kept = new Set([...statement.scenarios, ...statement.checks]);
      return change(
        "modified",
        old.id,
        old.area,
        [...old.scenarios, ...old.checks].filter((item) => !kept.has(item)),
      );
    }
    const typed = fieldValue(entry, "area");
    const area = typed ? typedArea(typed) : areaFor(this.files.slug);
    const id = this.living.add(area, statement, more);
    if (lacksProof) this.unproven.push(id);
    return change("added", id, area);
  }

  /** A link that cannot be followed would otherwise pass for a new requirement. */
  private checkedLink(requirement: Traced): LivingLink | null {
    const { id, entry } = requirement;
    const link = linkOf(requirement);
    const mend = (fault: string): SpecfloError =>
      new SpecfloError("invalid-input", `${id} ${fault}. Mend it in ${this.files.label("spec.md")}.`);
    for (const { key, stored } of entry.fields) {
      const meant = LINK_VERBS.find((verb) => verb !== key && distance(verb, key) <= 2);
      if (meant && /^\W*[a-z][\w-]*\d\W*$/i.test(stored))
        throw mend(`has the field "${key}", which looks like "${meant}"`);
    }
    const named = LINK_VERBS.flatMap((verb) => fieldValues(entry, verb));
    if (named.length > 1 || (link?.target && /\d\W+[a-z][\w-]*-\d/i.test(named[0] ?? ""))) {
      throw mend("changes more than one living requirement");
    }
    if (link?.target !== null) return link;
    if (!isImported(entry)) return null;
    const outcome = link.verb === "removes" ? "nothing is removed" : "it is added as new";
    this.notes.push(`${id} ${link.verb} a requirement that the import did not find, so ${outcome}.`);
    return link;
  }

  private current(link: LivingLink, target: string): LivingRequirement {
    const { requirement, verb } = link;
    const edit = `specflo --project ${this.files.slug} requirement edit ${requirement.id} --${verb}`;
    const old = attempt(() => this.living.find(target));
    if (old instanceof SpecfloError) {
      if (old.code === "unreadable") throw old;
      const way =
        verb === "modifies" ? `\`${edit} ""\` archives it as a new one.` : `Take ${requirement.id} out of the spec.`;
      throw new SpecfloError("conflict", `${requirement.id} ${verb} ${target}. ${old.message} ${way}`);
    }
    const earlier = this.touched.get(target);
    if (earlier)
      throw new SpecfloError("conflict", `${earlier} and ${requirement.id} both change ${target}. Keep one.`);
    this.touched.set(target, requirement.id);
    if (!isStale(link, old)) return old;
    const cause = link.base === null ? "but records no version of it" : "which has changed since that was written";
    const lines = [
      `${requirement.id} ${verb} ${target}, ${cause}.`,
      statementText(`${target} now`, old, [["From", old.from.at(-1) ?? ""]]),
      statementText(`${requirement.id} here`, this.statementOf(requirement, old)),
      `To keep both changes: \`specflo --project ${this.files.slug} reopen spec\`, then \`${edit} ${target}\` with the joined text, and complete it again.`,
      `If ${requirement.id} should win as it is: \`${edit} ${target}\`, then archive.`,
    ];
    throw new SpecfloError("conflict", lines.join("\n"));
  }

  private statementOf(requirement: Traced, old: LivingRequirement | null): Statement {
    const { id, text, acceptance, entry } = requirement;
    const tasks = this.tasksOf.get(id) ?? [];
    // A modification's checks may only be carried on, and then say nothing of the change, so its tasks' join them.
    const hasOwn = old === null && requirement.checks.length > 0;
    const inherited = hasOwn ? [] : tasks.filter(({ checks }) => checks.length > 0);
    for (const task of inherited.filter((task) => this.waived.has(task.id))) {
      this.notes.push(`${task.id} was waived, so ${id} goes without its check: ${firstLine(task.checks.join(" ; "))}`);
    }
    const checks = [requirement, ...inherited.filter((task) => !this.waived.has(task.id))].flatMap(
      (item) => item.checks,
    );
    const own = filesOf(requirement);
    return {
      text,
      acceptance,
      scenarios: fieldValues(entry, "scenario"),
      checks: checks.length > 0 ? unique(checks) : (old?.checks ?? []),
      files: unique(own.length > 0 ? own : [...(old?.files ?? []), ...tasks.flatMap(filesOf)]),
    };
  }

  private provenance({ id, from }: Traced): FieldLine[] {
    const decisions = new Set(from.flatMap((cited) => this.standingDecision(cited) ?? []));
    return [
      textField("From", `${this.origin}/${id}`),
      ...[...decisions].map((decision) =>
        textField("Decision", `${this.origin}/${decision.id} ${firstLine(decision.text, 400)}`),
      ),
    ];
  }
}
