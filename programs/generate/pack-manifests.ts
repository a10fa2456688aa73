// A pack must state a version in its own package.json: @pulumi/policy throws without one, even if PulumiPolicy.yaml
// has it, and `pulumi policy publish` runs `npm pack` in the pack's folder.
import { PACKS } from "../../policies/packs";
import { packagedManifest, readPackaged } from "../cli/init/layout";

/** Each policy pack's package.json, with the version of the package. */
export function packManifests(): Record<string, string> {
  const { version } = packagedManifest();
  const manifests = ["all", ...Object.keys(PACKS)].map((pack) => {
    const path = `policies/${pack}/package.json`;
    return [path, JSON.stringify({ ...(JSON.parse(readPackaged(path)) as object), version })] as const;
  });
  return Object.fromEntries(manifests);
}
