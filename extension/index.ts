import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

const FEATURES = import.meta.glob<{ default: (pi: ExtensionAPI) => void }>("./features/*.ts", { eager: true });

export default function specflo(pi: ExtensionAPI): void {
  for (const feature of Object.values(FEATURES)) feature.default(pi);
}
