import type { Rule } from "../../../policies/engine/rule";
import type { Attribution } from "../review/attribution";

/** What a format may need besides the report. */
export interface RenderContext {
  /** The directory from which the report's paths count. The default is the current one. */
  readonly directory?: string;
  /** The rules that were applied, if a team's are among them. */
  readonly rules?: readonly Rule[];
  /** Finds which edit causes which change. It runs the program again, so only the formats for people call it. */
  readonly trace?: () => Promise<Attribution>;
}
