contract_meta:
  id: architecture
  version: 1

rules:
  non_negotiable:
    - id: ARCH-001
      title: All output goes through src/cli/output.ts
      scope: ["src/{cli,core}/**/*.ts", "src/main.ts"]
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\bconsole\.\w+\(|\bprocess\.std(?:out|err)\.write\(/'
            message: Opening the process streams slows every start and skips the terminal escaping. Use output.ts.
      examples:
        violations: ["console.log(text)", "process.stdout.write(text)"]
        compliant: ["print(STDOUT, text)"]

    - id: ARCH-002
      title: The core does not end the process
      # child-process.ts exits on a signal, so that its children end too.
      scope: ["src/core/**/*.ts", "!src/core/workspace/child-process.ts"]
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\bprocess\.exit\(/'
            message: Throw a SpecfloError, and let the command choose the exit code.
      examples:
        violations: ["process.exit(1)"]
        compliant: ['throw new SpecfloError("not-found", message)']

    - id: ARCH-003
      title: The pi extension runs under Node
      scope: ["extension/**/*.ts"]
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\bBun\.\w|from "bun(?::\w+)?"/'
            message: pi runs under Node, which has no Bun API.
      examples:
        violations: ["Bun.spawn(argv)", 'import { Database } from "bun:sqlite"']
        compliant: ["pi.exec(program, args)"]

    - id: ARCH-004
      title: A file under commands is one command, named by its path
      scope: ["src/cli/commands/**/*.ts"]
      match: every-file
      ignore_comments: true
      behavior:
        required_patterns:
          - pattern: "/^export default /m"
            message: Only commands go here. Put shared code in a folder beside commands.
        forbidden_patterns:
          - pattern: '/\bstatic (?:override )?paths\b/'
            message: The registry takes a command's path from its file name.
      examples:
        violations: ["export function present() {}", "export default class Add { static paths = [] }"]
        compliant: ["export default class Add extends ReportCommand {}"]

    - id: ARCH-005
      title: Projects, proof and the workflow write through the one locked writer
      scope: ["src/core/{contracts,projects,specs,workflow}/**/*.ts"]
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\b(?:(?:write|append)File(?:Sync)?|Bun\.write)\(/'
            message: A direct write can be lost or torn. Return an edit from transact.
      examples:
        violations: ["writeFileSync(path, text)"]
        compliant: ['return { edits: [{ kind: "write", path, text }], result }']
