import * as pulumi from "@pulumi/pulumi";
import { checksum } from "../util/checksum";

/** A pod records this variable in the jail at startup, which tells the acceptance Job that it has been replaced. */
export const REVISION_VARIABLE = "POD_REVISION";

/** A new revision restarts the pods, so pass only the settings that require a restart. */
export function revisionOf(podSettings: readonly (object | string)[]): pulumi.Output<string> {
  return pulumi.output([...podSettings]).apply(checksum);
}
