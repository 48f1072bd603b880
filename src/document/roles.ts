// The standard offering names of Agent Roles v1.12. A name that merely begins with `role-` declares nothing.
export const STANDARD_ROLES = [
  // Mesh roles.
  ...['bookkeeper', 'frontdesk', 'arbiter', 'matchmaker', 'facilitator'],
  // Lifecycle roles.
  ...['reverse-engineer', 'inspector', 'spec-writer', 'solution-planner', 'solution-architect', 'impact-analyst'],
  ...['catalog', 'test-writer', 'code-writer', 'code-critic', 'security-reviewer', 'package-maker'],
  ...['admission-checker', 'deployment-manager', 'conformance-checker', 'agent-critic', 'documenter', 'doc-writer'],
  ...['publisher', 'watcher', 'incident-recorder'],
  // Composition roles.
  ...['process-runner', 'boss'],
  // §12 and §13 keep the earlier names of the package maker and the conformance checker.
  ...['agent-builder', 'agent-evaluator'],
].map((name) => `role-${name}`);
