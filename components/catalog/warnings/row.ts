/** What is known of a warning, whatever its message says. */
export interface WarningRow {
  /** What goes wrong when the warning applies. */
  readonly reason: string;
  /** How to make the warning go away. */
  readonly fix: string;
  /**
   * A policy config's `all` applies to a warning by its kind. It raises only `cannot-work`, which is for a stack that
   * fails as it is written, and it never disables `unchecked`, which says that a report leaves something out.
   */
  readonly kind?: "cannot-work" | "unchecked";
}

export type WarningRows = Readonly<Record<string, WarningRow>>;
