import { join } from "node:path";
import pinned from "./pinned.json";

/** Only a pinned copy is ever run, never one from the developer's PATH. */
export function pinnedBinary(name) {
  const folder = process.env.SPECFLO_TEST_HARNESSES;
  if (!folder) throw new Error("These tests run through `npm run test:harnesses`.");
  const cwd = join(folder, "node_modules");
  const glob = pinned[name].binary.replace("PLATFORM", `${process.platform}-${process.arch}`);
  const [binary] = new Bun.Glob(glob).scanSync({ cwd, absolute: true });
  if (!binary) throw new Error(`${pinned[name].package} left no ${glob} under ${cwd}`);
  return binary;
}
