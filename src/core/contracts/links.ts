import { posix } from "node:path";
import { readMapping } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { fieldsOf, listOf, textOf, textsOf } from "./fields.ts";
import { journeysOf, missingJourneyTests } from "./journeys.ts";
import { type ContractSet, loadContracts } from "./load.ts";
import { aboutFile, type Finding } from "./model.ts";
import { citableTest } from "./requirement-ids.ts";
import { duplicateIds } from "./soundness.ts";

export interface ContractLink {
  readonly id: string;
  readonly kind: "contract" | "journey";
  readonly file: string;
  readonly covers: readonly string[];
}

export interface ContractLinks {
  readonly links: readonly ContractLink[];
  /** Dangling links, duplicate IDs, and contracts whose links could not be read. */
  readonly problems: readonly Finding[];
}

/** Links into the project `slug` are given as bare IDs. With `only`, just the contracts that cover one of those entries. */
export function contractLinks(
  workspace: Workspace,
  slug: string | null,
  only: readonly string[] | null,
): ContractLinks {
  const set = loadContracts(workspace);
  const links = set.contracts.map(({ id, file, journey, coversReqs }): ContractLink => {
    return { id, kind: journey ? "journey" : "contract", file, covers: coversReqs };
  });
  const local = links.map((link) => ({
    ...link,
    covers: link.covers.map((id) => (id.startsWith(`${slug}/`) ? id.slice(id.indexOf("/") + 1) : id)),
  }));
  if (only) return { links: local.filter(({ covers }) => covers.some((id) => only.includes(id))), problems: [] };

  const isKnown = citableTest(workspace, set);
  const uncovered = links.flatMap(({ file, covers }) =>
    covers
      .filter((id) => !isKnown(id))
      .map((id) => dangling(file, `covers_reqs names ${id}, which is defined nowhere.`)),
  );
  const repeated = [
    ...Map.groupBy(
      links.filter(({ kind }) => kind === "contract"),
      ({ id }) => id,
    ).values(),
  ];
  const { faults, warnings } = missingJourneyTests(set, set.source);
  const problems = [
    ...set.contracts.flatMap((contract) => contract.faults.filter(({ code }) => code === "unreadable")),
    ...uncovered,
    ...faults,
    ...warnings,
    ...indexProblems(set),
    ...duplicateIds(set),
    ...repeated.flatMap(([first, ...others]) =>
      others.map(({ id, file }) =>
        aboutFile(file, "duplicate-id", `the contract ID ${id} is also used in ${first?.file}.`),
      ),
    ),
  ];
  return { links: local, problems };
}

function dangling(file: string, message: string): Finding {
  return aboutFile(file, "dangling-link", message);
}

/** The hand-kept index only points at contracts, so what it lists is a link and never a second definition. */
function indexProblems(set: ContractSet): Finding[] {
  const file = posix.join(set.folder, "CONTRACT_INDEX.yml");
  const index = attempt(() => readMapping(set.source.text(file) ?? "", { file }));
  if (index instanceof SpecfloError) return [aboutFile(file, "unreadable", index.message)];
  const files = textsOf(listOf(index.get("contracts")).map((item) => textOf(fieldsOf(item).get("file"))));
  const critical = textsOf(fieldsOf(index.get("definition_of_done")).get("critical_journeys"));
  return [
    ...files.filter((name) => !set.source.has(posix.join(set.folder, name)) && !set.source.has(name)),
    ...critical.filter((id) => !journeysOf(set).some((journey) => journey.id === id)),
  ].map((name) => dangling(file, `it lists ${name}, which does not exist.`));
}
