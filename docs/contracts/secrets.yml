# Written by `specflo contract init secrets`. It is yours to edit.
contract_meta:
  id: secrets
  version: 1

rules:
  non_negotiable:
    - id: SECRET-001
      title: No access tokens in the repo
      scope: ["**"]
      optional_scope: true
      behavior:
        forbidden_patterns:
          - pattern: '/\b(?:AKIA|ASIA)(?![A-Z2-7]*EXAMPLE)(?![A-Z2-7]*([A-Z2-7])\1{4})[A-Z2-7]{16}(?![\w+\/])/'
            message: An AWS access key. Revoke it, and read it from the environment.
          - pattern: '/\b(?:gh[pousr]_(?!(.)\1{7})[A-Za-z0-9]{36}|github_pat_\w{82})\b/'
            message: A GitHub token. Revoke it, and read it from the environment.
          - pattern: '/\bglpat-(?!(.)\1{7})[\w-]{20,}/'
            message: A GitLab token. Revoke it, and read it from the environment.
          - pattern: '/\b[sr]k_live_(?!(.)\1{7})[A-Za-z0-9]{16,}/'
            message: A live Stripe key. Revoke it, and read it from the environment.
          - pattern: '/\bxox[abprs]-\d{8,}-[A-Za-z0-9-]{10,}/'
            message: A Slack token. Revoke it, and read it from the environment.
          - pattern: '/\bsk-(?:ant|proj|svcacct)-(?![\w-]*(.)\1{7})[\w-]{40,}/'
            message: A model provider's API key. Revoke it, and read it from the environment.
          - pattern: '/\bAIza(?![\w-]*(.)\1{7})[\w-]{35}(?![\w+\/-])/'
            message: A Google API key. Revoke it, and read it from the environment.
          - pattern: '/\bnpm_(?!(.)\1{7})[A-Za-z0-9]{36}\b/'
            message: An npm token. Revoke it, and read it from the environment.
      examples:
        # The escape keeps other scanners from taking this made-up token for a real one.
        violations: ["token: glpat\x2Dabcdefghij0123456789"]
        compliant: ["token: process.env.GITLAB_TOKEN", "token: glpat\x2Dxxxxxxxxxxxxxxxxxxxx"]

    - id: SECRET-002
      title: No private keys in the repo
      scope: ["**"]
      optional_scope: true
      behavior:
        forbidden_patterns:
          - pattern: '/-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"''`+,]|\\[rn]|[\w-]+: .*\n){0,40}[A-Za-z0-9+\/]{20}/'
            message: A private key. Replace it, and keep the new one out of the repo.
      examples:
        violations: ["-----BEGIN PRIVATE\x20KEY-----\nbm90IGEgcmVhbCBrZXkgYXQgYWxs"]
        compliant: ['if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) load(pem)']

    - id: SECRET-003
      title: No passwords written into code or settings
      scope:
        - "**"
        - "!src/core/contracts/packs/**"
        - "!**/*.{md,mdx,rst,txt,map,snap,example,sample,d.ts,d.mts,d.cts,pyi}"
        - "!**/*.{test,spec}.*"
        - "!**/{test_*.py,*_test.*}"
        - "!**/{test,tests,spec,__tests__,fixtures,testdata,examples,locales,i18n}/**"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          # A value counts if it has no space and is not a name, a path or a placeholder.
          - pattern: '/(?:password|passwd|secret|api[_-]?key|secret[_-]?key|(?:access|auth|api)[_-]?token|token(?=["'']? ?[:=] ?["''](?=[a-z]*\d)[a-z\d]{16,}["'']))\d?["'']?(?:: ?(?:string|str))? ?(?::=|=>|[:=]) ?(["''`])(?![^"''`\s]*(?:example|placeholder|changeme|your|dummy|redacted|xxx|\*\*\*|\.\.\.|[{<]|:\/\/))(?![$%\/.#@\[])(?!(?:(?:new|old|current|confirm|reset|forgot|change|user|proxy|client|api|access|auth|secret|private|session)*(?:password|passwd|secret|key|token)|required|optional|undefined|authorization|[_-]*[a-z]+(?:[_.:\/-]+[a-z]+)+[_-]*)["''`])(?=[^"''`\s]*\d|[^"''`\s]{8})[!#-&(-_a-~]{6,200}\1/i'
            message: A literal password or key. Read it from the environment.
          - pattern: '/\b(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[\w.-]*:(?![$<{%*\[]|(?:pass(?:word)?|secret|postgres|guest)@)[^\s:@\/"'']{4,}@(?!localhost|127\.0\.0\.1|[\w.-]*example)[\w-]+\./i'
            message: A connection string with its password. Read it from the environment.
      examples:
        violations:
          - 'const password = "hunter2!x"'
          - 'DATABASE_URL = "postgres://app:w4lrus99@db.internal/app"'
        compliant:
          - "const password = process.env.DB_PASSWORD"
          - 'const labels = { password: "Password", apiKey: "x-api-key" }'

    - id: SECRET-004
      title: No unquoted passwords in settings files
      scope:
        - "**/{.env,.env.*,*.env}"
        - "**/*.{yml,yaml,ini,properties,cfg,conf}"
        - "!**/*{example,sample,template}*"
        - "!**/{test,tests,spec,__tests__,fixtures,testdata,examples,locales,i18n}/**"
      optional_scope: true
      behavior:
        forbidden_patterns:
          # A value counts if it has a letter and a digit and is not a name, a path or a placeholder.
          - pattern: '/^[ \t]*(?:export |- )?[\w.-]{0,60}(?:password|passwd|secret|api[_-]?key|secret[_-]?(?:access[_-]?)?key|(?:access|auth|api)[_-]?token)[ \t]*[:=][ \t]*(?!\S*(?:example|placeholder|changeme|your|dummy|redacted|xxx|\.\.\.|[{<(\[$]|:\/\/))(?![a-z]+(?:[_.\/-]+[a-z]+)+[_.\/-]*\d{0,2}(?!\S))(?=\S*\d)(?=\S*[a-z])[a-z\d]\S{7,200}(?=[ \t]*$|[ \t]+#)/im'
            message: A literal password or key. Keep it in a file that git ignores.
      examples:
        violations: ["DB_PASSWORD=w4lrus99x", "  password: w4lrus99x"]
        compliant: ["DB_PASSWORD=${DB_PASSWORD}", "secret: tls-cert-v2", "password: !vault w4lrus99x"]
