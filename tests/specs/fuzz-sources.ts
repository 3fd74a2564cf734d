/** A small tree of each format, with one of every construct that its importer reads. */
export const SOURCES = {
  openspec: {
    "openspec/specs/auth/spec.md": `# Auth
## Purpose
Who may enter.
## Requirements
### Requirement: Sign in
Users SHALL sign in.
#### Scenario: Good
- **WHEN** the password fits
- **THEN** she is in
### Requirement: Old name
It SHALL stay.
### Requirement: Mailed
It SHALL go.`,
    "openspec/changes/sso/proposal.md": "## Why\nFewer passwords.\n## What Changes\n- Single sign-on\n",
    "openspec/changes/sso/design.md": `## Context
One provider.
**Non-Goals:** groups
## Decisions
### Decision: Use tokens
They expire.
## Open Questions
- Which provider?`,
    "openspec/changes/sso/tasks.md": "## 1. Build\n- [x] 1.1 Client\n  a detail\n## 2. Ship\n- [ ] 2.1 Release\n",
    "openspec/changes/sso/specs/auth/spec.md": `## ADDED Requirements
### Requirement: Tokens
They SHALL expire.
#### Scenario: Late
- **WHEN** it is late
## MODIFIED Requirements
### Requirement: Sign in
Users SHALL sign in once.
## REMOVED Requirements
- \`### Requirement: Mailed\`
## RENAMED Requirements
- FROM: \`### Requirement: Old name\`
- TO: \`### Requirement: New name\``,
  },
  speckit: {
    "specs/001-tides/spec.md": `# Tides
**Created**: 2030-01-02
**Input**: show the tides
## Clarifications
- Q: Which port? → A: The nearest
## Stories
### User Story 1 - See tides (Priority: P1)
A sailor looks.
**Independent Test**: open the page
**Acceptance Scenarios**:
1. **Given** a port, **Then** a table
## Requirements
- **FR-001**: It MUST list tides [NEEDS CLARIFICATION: how many]
## Out of scope
Weather.`,
    "specs/001-tides/plan.md": "# Plan\n## Summary\nOne page.\n",
    "specs/001-tides/research.md": "## Store\n**Decision**: files\n**Rationale**: few\n",
    "specs/001-tides/tasks.md": `## Phase 1
- [x] T001 [P] [US1] Table for FR-001
  - **Files**: \`src/a.ts\`
  - **AC**: it shows
**Checkpoint**: seen
## Phase 2
- [ ] T002 Chart (depends on T001)
  - **Depends on**: T001-T003`,
  },
  kiro: {
    ".kiro/specs/cart/requirements.md": `# Cart
## Introduction
A cart.
### Requirement 1: Add
**User Story:** As a buyer I add things.
#### Acceptance Criteria
1. WHEN I add THEN it counts
2. WHEN it is full THEN it says so
### Requirement 2
I pay.`,
    ".kiro/specs/cart/design.md": "## Non-Goals\nCoupons.\n## Key Decisions\n- Keep it on the server\n",
    ".kiro/specs/cart/tasks.md": `- [ ] 1. Cart
- [x] 1.1 Add (P)
  - _Requirements: 1.1-2, 2_
  - _Files: src/a.ts_
- [ ]* 1.2 Test
  - _Depends: 1.1_`,
  },
  spekk: {
    "specs/mail/mail.md":
      "---\nid: mail\ncreated: 2030-01-02T00:00:00Z\npriority: 1\n---\n# Mail\nSend it.\n## More\nSoon.\n",
    "specs/mail/assertions/sends.md": `---
id: sends
status: done
anchors:
  - src/a.ts
---
# It sends
## What must be true
Mail leaves.
## Success criteria
- It arrives`,
    "specs/mail/assertions/retries.md":
      "---\nid: retries\nstatus: draft\nbranch: later\ndepends-on: [sends, other]\n---\n# It retries\nTwice.\n",
  },
};
