import * as pulumi from "@pulumi/pulumi";
import { checksum } from "../util/checksum";

/** A pod notes this variable in the jail when it starts, which tells the acceptance Job that it has been replaced. */
export const REVISION_VARIABLE = "POD_REVISION";

/** A change of the revision restarts the pods, so give only what calls for a restart. */
export function revisionOf(podSettings: readonly (object | string)[]): pulumi.Output<string> {
  return pulumi.output([...podSettings]).apply(checksum);
}
