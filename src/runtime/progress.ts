/** One step of an assembly, for showing sources as they arrive. */
export interface Progress {
  /** In plain words: "agent card", "terms", "task probe". */
  what: string;
  url: string;
  outcome: string;
  ok: boolean;
}
