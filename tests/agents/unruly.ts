import { join } from "node:path";

/** `--pi-cmd` for a pi that misbehaves on request, which the real one cannot be made to do. */
export const unrulyPi = (...habits) => [process.execPath, join(import.meta.dir, "unruly-pi.ts"), ...habits].join(" ");
