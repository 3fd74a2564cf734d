import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeSize } from "../../documents/limits.ts";
import { messageOf } from "../../errors.ts";
import { DEFAULT_EGRESS, EGRESS_CLASSES } from "../egress.ts";
import * as f from "./fields.ts";
import type { Definition, PackedFile } from "./model.ts";
import { piFolder } from "./providers.ts";

const MAX_SKILL_BYTES = 4 * 1024 * 1024;

/** pi knows its own tools in small letters only, and passes over a name that it does not know. */
const PI_TOOL = /^(read|bash|edit|write|grep|find|ls)$/i;

/** A bare `git push, rm -rf` would be one phrase, which blocks neither command. */
const phrases: f.Field<readonly string[]> = {
  ...f.listOf(f.text),
  accepts: "a list of phrases, such as [git push, rm -rf]",
  parse: (raw) => (typeof raw === "string" && raw.includes(",") ? undefined : f.listOf(f.text).parse(raw)),
};

export const DEFINITION_FIELDS = {
  role: f.text,
  tools: f.listOf(f.matching("a tool's name", /^[\w*][\w*.-]*(\s*,\s*[\w*][\w*.-]*)*$/)),
  skills: f.listOf(f.name),
  deny: phrases,
  env: f.listOf(f.variable),
  credentials: f.listOf(f.variable),
  needs: f.listOf(f.text),
  egress: f.optional(f.oneOf(EGRESS_CLASSES), DEFAULT_EGRESS),
  project_context: f.optional(f.flag, false),
};

export function buildDefinition(
  folder: string,
  { name, body }: { name: string; body: string },
  values: f.Values<typeof DEFINITION_FIELDS>,
  complain: f.Complain,
): Definition {
  if (body === "") complain("", "the body is the system prompt, and may not be empty");
  const { deny, needs, egress } = values;
  const named = values.tools.flatMap((item) => item.split(/\s*,\s*/));
  const tools = named.map((tool) => (PI_TOOL.test(tool) ? tool.toLowerCase() : tool));
  const skillFiles = values.skills.flatMap((skill) => packSkill(folder, skill, complain));
  const variables = [...values.env, ...values.credentials];
  return {
    name,
    prompt: body,
    tools,
    deny,
    needs,
    egress,
    skillFiles,
    variables,
    projectContext: values.project_context,
  };
}

function packSkill(folder: string, skill: string, complain: f.Complain): PackedFile[] {
  const places = [folder, piFolder()].map((base) => join(base, "skills", skill));
  const source = places.find((place) => existsSync(join(place, "SKILL.md")));
  try {
    if (!source) throw new Error(`there is no skills/${skill}/SKILL.md beside pool.yaml or in pi's folder`);
    let total = 0;
    return [...new Bun.Glob("**").scanSync(source)].map((path) => {
      const { size, mode } = statSync(join(source, path));
      total += size;
      if (total > MAX_SKILL_BYTES) throw new Error(`it is over the limit of ${describeSize(MAX_SKILL_BYTES)}`);
      return {
        path: `skills/${skill}/${path}`,
        content: readFileSync(join(source, path)),
        executable: !!(mode & 0o100),
      };
    });
  } catch (error) {
    complain("skills", `names ${skill}, but ${messageOf(error)}`);
    return [];
  }
}
