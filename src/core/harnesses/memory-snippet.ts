/** The note for a repo's AGENTS.md or CLAUDE.md. It names the skills, since Codex shows the model no descriptions. */
export const MEMORY_SNIPPET = `## specflo

Changes here go through specflo: brainstorm, spec, plan, execute. \`specflo next\` says what to do now, and
\`specflo guide\` explains the rest. Follow the skill of the current phase: specflo-brainstorm, specflo-spec,
specflo-plan or specflo-execute. For a small fix, use \`specflo quick "TITLE" --check "CMD"\`.
Change project files with specflo commands, never by hand. A task is done when \`specflo task done\` accepts it.`;
