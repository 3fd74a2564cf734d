import { resolve } from "node:path";
import { Option } from "clipanion";
import { usageError } from "../../../core/errors.ts";
import { searchLiving } from "../../../core/specs/search.ts";
import { livingShapes } from "../../../core/specs/shape.ts";
import { fromRoot } from "../../../core/workspace/workspace.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { titleLine } from "../../specs/living-text.ts";

const SHOWN = 50;

export default class SpecFind extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Living specs",
    description: "Find the living requirements that hold some words or cover a file",
    examples: [
      ["By words", "$0 spec find reset link"],
      ["Before editing a file", "$0 spec find --file src/auth/session.ts"],
    ],
  });

  words = Option.Rest({ name: "text" });
  files = Option.Array("--file", [], { description: "A path, folder or glob that they cover; repeatable" });

  report(): Report {
    const words = this.words.flatMap((text) => text.split(/\s+/)).filter(Boolean);
    if (words.length + this.files.length === 0) throw usageError("Give some words to find, or --file PATH.");
    const workspace = this.workspace();
    const paths = this.files.map(
      (path) => fromRoot(workspace, resolve(this.context.cwd, path.replaceAll("\\", "/"))) || "**",
    );
    const { matches, broken } = searchLiving(workspace, { words, paths });
    const more = matches.length > SHOWN ? [`and ${matches.length - SHOWN} more. Add a word, or pass --json.`] : [];
    return {
      json: {
        matches: this.json ? matches.map(livingShapes(workspace)) : [],
        broken: broken.map((error) => ({ error })),
      },
      text: [...matches.slice(0, SHOWN).map(titleLine), ...more].join("\n") || "No living requirement matches.",
      notes: broken,
    };
  }
}
