// What a waiver's `resource` says about where it applies. One policy config may serve several stacks, and `lint`.

/** Undefined for text that is not a URN. */
export function stackInUrn(text: string): string | undefined {
  return /^urn:pulumi:(.*?)::/.exec(text)?.[1];
}

/** Whether this has the form `Kind/namespace/name` or `Kind/name`, which only `lint` gives to a resource. */
export function isManifestId(text: string): boolean {
  return /^[A-Z]\w*\/./.test(text);
}
