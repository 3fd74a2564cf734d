contract_meta:
  id: style
  version: 1

rules:
  non_negotiable:
    - id: STYLE-001
      title: The type checker is never switched off
      scope: ["{src,extension,scripts}/**/*.ts"]
      behavior:
        forbidden_patterns:
          - pattern: '/@ts-(?:ignore|nocheck)\b|biome-ignore lint\/suspicious\/noExplicitAny/'
            message: Give it a type. Unknown input goes through typanion once, at the edge.
      examples:
        violations: ["// @ts-ignore"]
        compliant: ["const value: unknown = JSON.parse(text)"]

    - id: STYLE-002
      title: A file's name says its one job
      scope: ["{src,extension,scripts,tests}/**/{util,utils,helper,helpers,common,manager,misc}{.ts,/**}"]
      optional_scope: true
      behavior:
        forbidden_patterns:
          - pattern: /^/
            message: Name the file for what it does.

    - id: STYLE-003
      title: No source file reaches 400 lines
      scope: ["{src,extension,scripts}/**/*.ts"]
      behavior:
        forbidden_patterns:
          - pattern: '/^(?:[^\n]*\n){400}/'
            message: A file this long holds two jobs. Split it.

    - id: STYLE-004
      title: No test asserts on elapsed time
      scope: ["tests/**/*.test.ts"]
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/expect\((?:performance|Date)\.now\(\) - \w+\)\.toBeLessThan/'
            message: It fails on a busy machine. Measure speed in the benchmark.
      examples:
        violations: ["expect(performance.now() - started).toBeLessThan(50)"]

    - id: STYLE-005
      title: The lockfile names no registry but npm's
      scope: [package-lock.json]
      behavior:
        forbidden_patterns:
          - pattern: '/"resolved": "(?!https:\/\/registry\.npmjs\.org\/)/'
            message: A mirror's address breaks the install for everyone else.
      examples:
        violations: ['"resolved": "http://mirror.test/yaml.tgz"']
        compliant: ['"resolved": "https://registry.npmjs.org/yaml/-/yaml-2.9.1.tgz"']
