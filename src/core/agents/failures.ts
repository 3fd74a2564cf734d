import { SpecfloError } from "../errors.ts";

export const EXIT_UNREACHABLE = 12;
export const EXIT_DETACHED = 13;

/** The codes that have an exit code of their own. Every other failure of an agent verb exits 1. */
const EXIT_CODES: Readonly<Record<string, number>> = {
  "agent-busy": 10,
  "agent-timeout": 11,
  "agent-unreachable": EXIT_UNREACHABLE,
  "agent-unknown": EXIT_UNREACHABLE,
  "agent-ended": EXIT_UNREACHABLE,
  "lease-ended": EXIT_UNREACHABLE,
};

export function agentError(code: string, message: string, exitCode: number = EXIT_CODES[code] ?? 1): SpecfloError {
  return new SpecfloError(code, message, exitCode);
}

export function busy(name: string): SpecfloError {
  const advice = `Run \`specflo agent wait ${name}\`, or prompt with --steer or --follow-up.`;
  return agentError("agent-busy", `agent '${name}' is busy; nothing was delivered. ${advice}`);
}

export function nameTaken(name: string): SpecfloError {
  const advice = `Choose another name, or run \`specflo agent stop ${name}\`.`;
  return agentError("agent-exists", `agent '${name}' is already running. ${advice}`);
}

export function unknownAgent(name: string): SpecfloError {
  return agentError("agent-unknown", `there is no agent '${name}'. See \`specflo agent list\`.`);
}

export function unreachable(name: string, cause: string): SpecfloError {
  return agentError("agent-unreachable", `agent '${name}' ${cause}. See \`specflo agent list\`.`);
}

export function deadMember(name: string): SpecfloError {
  return agentError(
    "member-dead",
    `agent '${name}' is dead. Release its lease, and request another.`,
    EXIT_UNREACHABLE,
  );
}

export function refused(reason: string): SpecfloError {
  return agentError("pi-refused", `pi refused: ${reason}`);
}

export function resetCancelled(): SpecfloError {
  return refused("one of its extensions cancelled the new session, so the context is still there.");
}
