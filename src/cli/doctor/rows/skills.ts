import { type Places, placesAt, SCOPES } from "../../../core/harnesses/places.ts";
import { isStocked, type Shelf, shelvesFor } from "../../../core/harnesses/skills/shelves.ts";
import { updateAdvice } from "../../../core/harnesses/skills/stale.ts";
import { foundHarnesses } from "../../../core/harnesses/targets.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { type DoctorRow, type Finding, ok, warning } from "../row.ts";

function findingOf({ folder: path, scope, copies, harnesses }: Shelf, places: Places): Finding {
  const folder = shortPath(path, places);
  const advice = updateAdvice(copies, scope);
  if (advice) return warning(`The skills in ${folder} ${advice.why}.`, advice.command);
  const missing = copies.filter(({ condition }) => condition === "absent").map(({ skill }) => skill.name);
  if (missing.length === 0) return ok(`${folder} (${harnesses.map(({ name }) => name).join(", ")})`);
  const fix = `specflo skills install --harness ${harnesses[0]?.name}:${scope}`;
  return warning(`${folder} lacks ${missing.join(", ")}.`, fix);
}

export default {
  name: "skills",
  order: 50,
  examine({ cwd }): Finding[] {
    const places = placesAt(cwd);
    const found = foundHarnesses(places);
    const targets = SCOPES.flatMap((scope) => found.map((harness) => ({ harness, scope })));
    const stocked = shelvesFor(targets, places).filter(isStocked);
    const bare = found.filter((harness) => !stocked.some(({ harnesses }) => harnesses.includes(harness)));
    return [
      ...stocked.map((shelf) => findingOf(shelf, places)),
      ...bare.map(({ title, name }) =>
        warning(`${title} has no specflo skills.`, `specflo skills install --harness ${name}`),
      ),
    ];
  },
} satisfies DoctorRow;
