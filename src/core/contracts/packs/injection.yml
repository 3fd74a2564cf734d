# Written by `specflo contract init injection`. It is yours to edit.
contract_meta:
  id: injection
  version: 1

rules:
  non_negotiable:
    - id: INJECT-001
      title: No code is built from strings
      scope: &scripts
        - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"
        - "!**/*.{test,spec,min,d}.*"
        - "!**/{test,tests,__tests__,vendor}/**"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          # Not a method or a definition called eval, and not a fixed string.
          - pattern: '/(?<![\w$.#"''`]|function |async )(?:(?:window|globalThis)\.)?eval ?\((?!\s*\)|\s*(?:"[^"\n]*"|''[^''\n]*'')\s*\)|[^()\n]*\)\s*\{|\w+\??: )/'
            message: eval runs its argument as code. Parse the data instead.
          - pattern: '/(?<![\w"''`])new Function\((?!(?:\s*(?:"[^"\n]*"|''[^''\n]*''|`[^`$]*`)\s*,?)*\s*\))/'
            message: new Function runs its argument as code. Write the function out.
      examples:
        violations: ["const total = eval(formula)", 'new Function("row", body)']
        compliant: ["const total = JSON.parse(text)", "await redis.eval(script)", 'new Function("return this")']

    - id: INJECT-002
      title: SQL takes its values as parameters
      scope: *scripts
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\b(?:query|execute|exec|prepare|raw|queryRawUnsafe|executeRawUnsafe)\(\s*`\s*(?:select|insert|update|delete)\b[^`]{0,2000}?(?:[=<>]|\blike|\bvalues\s*\()\s*[''"]?%?\$\{(?!\w*(?:placeholders|escape))/i'
            message: A value is interpolated into SQL. Pass it as a parameter.
          - pattern: '/\b(?:query|execute|exec|prepare|raw)\(\s*(["''])\s*(?:select|insert|update|delete)\b[^\n]{0,500}?\1\s*\+\s*[\w(]/i'
            message: A value is concatenated into SQL. Pass it as a parameter.
          # A tagged template, such as sql`...`, takes its values as parameters.
          - pattern: '/=\s*`\s*(?:SELECT\b[^`]{0,1000}?\bFROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b[^`]{0,1000}?(?:[=<>]|\bLIKE)\s*[''"]?%?\$\{(?!\w*(?:[pP]laceholders|[eE]scape))/'
            message: A value is interpolated into SQL. Pass it as a parameter.
      examples:
        violations:
          - "db.query(`SELECT name FROM pets WHERE id = ${id}`)"
          - "const sql = `SELECT name FROM pets WHERE id = ${id}`"
          - 'db.query("DELETE FROM pets WHERE id = " + id)'
        compliant: ['db.query("SELECT name FROM pets WHERE id = ?", [id])']

    - id: INJECT-003
      title: Shell commands are not built from strings
      scope: *scripts
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/(?:(?<![\w$.])|\b(?:child_process|childProcess|cp)\.)exec(?:Sync)?\(\s*(?:`[^`]{0,500}?\$\{(?!\w*(?:[qQ]uote|[eE]scape))|(?:"[^"\n]*"|''[^''\n]*'')\s*\+\s*\w)/'
            message: A value goes into a shell command. Use execFile with a list of arguments.
      examples:
        violations: ["execSync(`git checkout ${branch}`)"]
        compliant: ['execFileSync("git", ["checkout", branch])', "pattern.exec(`${a}/${b}`)"]

    - id: INJECT-004
      title: HTML is escaped or sanitised before it enters the page
      scope: *scripts
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\.(?:inner|outer)HTML\s*\+?=(?!=)(?!(?:\s*(?:"[^"\n]*"|''[^''\n]*''|`[^`$]*`)\s*\+)*\s*(?:"[^"\n]*"|''[^''\n]*''|`[^`$]*`)(?!\s*\+))(?![^;\n]*(?:[sS]aniti[sz]e|[pP]urify|[eE]scape|[tT]rusted))/'
            message: Unescaped HTML can run a script. Set textContent, or sanitise it.
          - pattern: '/dangerouslySetInnerHTML=\{\{\s*__html:(?!\s*(?:"[^"\n]*"|''[^''\n]*''|`[^`$]*`)\s*,?\s*\})(?![^}]*(?:[sS]aniti[sz]e|[pP]urify|[eE]scape))/'
            message: Unescaped HTML can run a script. Sanitise it first.
      examples:
        violations: ["panel.innerHTML = comment.body", "<p dangerouslySetInnerHTML={{ __html: bio }} />"]
        compliant: ['panel.innerHTML = ""', "panel.innerHTML = sanitize(comment.body)"]

    - id: INJECT-005
      title: Python builds no code, SQL or shell command from strings
      scope: ["**/*.py", "!**/{test_*,*_test,conftest}.py", "!**/{test,tests,vendor}/**"]
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/(?:^[ \t]*|[=(,] ?|\breturn )eval\((?!\s*\)|(?:"[^"\n]*"|''[^''\n]*'')\))/m'
            message: eval runs its argument as code. Use ast.literal_eval or a parser.
          - pattern: '/\.execute\(\s*(?:f["'']{1,3}\s*(?:select|insert|update|delete)\b[^\n]{0,500}?(?:[=<>]|\blike|\bvalues\s*\()\s*[''"]?%?\{|(["''])(?:select|insert|update|delete)\b[^\n]{0,500}?\1\s*(?:[%+]\s*[\w(]|\.format\())/i'
            message: A value is formatted into SQL. Pass it as a parameter.
          - pattern: '/\bos\.(?:system|popen)\(\s*f["'']|\bsubprocess\.\w+\(\s*f["''][^\n]{0,300}shell=True/'
            message: A value goes into a shell command. Give subprocess.run a list of arguments.
      examples:
        violations:
          - "total = eval(formula)"
          - 'cursor.execute(f"SELECT name FROM pets WHERE id = {pet}")'
          - 'os.system(f"convert {path}")'
        compliant: ["model.eval()", 'cursor.execute("SELECT name FROM pets WHERE id = %s", (pet,))']
