import { AZURE_FILES } from "../../catalog/azure-files";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import type { ShareArgs, SnapshotSettings, StorageSettings } from "../args";

type SnapshotRetention = Required<Pick<SnapshotSettings, "keepHours" | "keepDays">>;

/** Leaves room below Azure's limit for manual snapshots. */
const MAX_KEPT_SNAPSHOTS = AZURE_FILES.maxSnapshots - 10;

export function snapshotRetention({ keepHours = 24, keepDays = 30 }: SnapshotSettings = {}): SnapshotRetention {
  return { keepHours, keepDays };
}

/** Whether the settings ask for snapshots of a share, whose kind must support them. */
export function isSnapshotted(share: ShareArgs, { snapshots }: StorageSettings): boolean {
  return snapshots !== undefined && snapshots.enabled !== false && share.snapshots !== false;
}

export function snapshotRetentionErrors(settings: SnapshotSettings | undefined): ValidationError[] {
  const { keepHours, keepDays } = snapshotRetention(settings);
  const range = { min: 1, max: MAX_KEPT_SNAPSHOTS };
  const errors = [
    ...rangeErrors(["keepHours"], keepHours, range, "hours"),
    ...rangeErrors(["keepDays"], keepDays, range, "days"),
  ];
  const tooMany =
    `A share holds at most ${AZURE_FILES.maxSnapshots} snapshots. ` +
    `Make keepHours and keepDays add up to at most ${range.max}.`;
  return errors.length > 0 ? errors : errorIf(keepHours + keepDays > range.max, ["keepDays"], keepDays, tooMany);
}
