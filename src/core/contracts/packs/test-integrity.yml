# Written by `specflo contract init test-integrity`. It is yours to edit.
contract_meta:
  id: test-integrity
  version: 1

rules:
  non_negotiable:
    - id: TESTS-001
      title: No test is focused
      scope: &tests
        - "**/*.{test,spec,cy,e2e}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "**/{test,tests,__tests__,e2e}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/(?<![\w$."''`])(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.only[(.]|(?:fit|fdescribe)\(\s*["''`])/'
            message: A focused test keeps the others from running. Remove the focus.
      examples:
        violations: ['it.only("adds", check)', 'fdescribe("cart", suite)']
        compliant: ['it("adds", check)', "model.fit(rows)"]

    - id: TESTS-002
      title: No test is skipped without a condition
      scope:
        - "**/*.{test,spec,cy,e2e}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "**/{test,tests,__tests__,e2e}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "**/{test_*,*_test}.py"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/(?<=(?:^|[{;])[ \t]*)(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:skip|fixme)|xit|xtest|xdescribe)(?:\(\s*(?:["''`]|true\b)|\.each\b)/m'
            message: A skipped test proves nothing. Mend it, or skip it on a condition.
          - pattern: '/@(?:pytest\.mark|unittest)\.skip\b/'
            message: A skipped test proves nothing. Mend it, or skip it on a condition.
      examples:
        violations: ['test.skip("refunds", check)', '@pytest.mark.skip(reason="later")']
        compliant: ['test.skip(isWindows, "needs a POSIX shell")', "@pytest.mark.skipif(WINDOWS, reason=WHY)"]

    - id: TESTS-003
      title: Every test asserts something
      scope: *tests
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          # The body ends at the first line that closes at the test's own indent. A call to a function whose name
          # holds one of these words counts as an assertion.
          - pattern: '/^([ \t]*)(?:it|test)\((?:"[^"\n]*"|''[^''\n]*''|`[^`\n]*`), *(?:async *)?(?:\(\) *=>|\(\{[\w, ]*\}\) *=>|function *\(\)) *\{(?:\s*\}|(?![^\n]*(?:[eE]xpect|[aA]ssert|[sS]hould|[vV]erify|[cC]heck|[eE]qual|throw))[^\n]*\}\);?$|[ \t]*\n(?:(?![^\n]*(?:[eE]xpect|[aA]ssert|[sS]hould|[vV]erify|[cC]heck|[eE]qual|[sS]napshot|throw|[rR]ejects|satisfies|\.done\(|(?:getBy|findBy)[A-Z]))(?:\1[ \t]+\S[^\n]*|[ \t]*)\n){1,200}\1\})/m'
            message: This test asserts nothing, so it passes whatever the code does.
          - pattern: '/\bexpect\((true|false|\d+)\)\.(?:toBe|toEqual)\(\1\)|\bexpect\(true\)\.toBeTruthy\(\)|\bassert(?:\.ok)?\(true\)/'
            message: This assertion cannot fail.
      examples:
        violations:
          - 'test("saves", () => {})'
          - "test('saves', async () => {\n  await save(draft);\n});"
          - 'test("saves", () => { save(draft); });'
          - "expect(true).toBe(true)"
        compliant:
          - "test('saves', async () => {\n  expect(await save(draft)).toBe(true);\n});"

    - id: TESTS-004
      title: End-to-end tests use the real system
      scope:
        - "**/{e2e,cypress}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "**/*.{e2e,e2e-spec,e2e.test,e2e.spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
      optional_scope: true
      ignore_comments: true
      behavior:
        forbidden_patterns:
          - pattern: '/\b(?:jest|vi)\.(?:mock|doMock)\(|\bmock\.module\(|\bsinon\.(?:stub|mock)\(|\bnock\(|\.mock(?:Implementation|ReturnValue|ResolvedValue)(?:Once)?\(/'
            message: A mock in an end-to-end test hides what it is there to try.
          - pattern: '/\broute\.fulfill\(/'
            message: A canned response in an end-to-end test hides what it is there to try.
      examples:
        violations: ['vi.mock("../payments")', "await route.fulfill({ json: [] })"]
        compliant: ['await page.goto("/checkout")']
