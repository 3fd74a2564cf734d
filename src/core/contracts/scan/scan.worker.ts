import type { Job, Progress } from "./job.ts";
import { scanFiles } from "./scan-files.ts";

addEventListener("message", ({ data }: MessageEvent<{ job: Job; progress: Progress }>) => {
  postMessage(scanFiles(data.job, data.progress));
});
