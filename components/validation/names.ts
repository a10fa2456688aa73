import { isSimpleName, type NameLimit } from "../catalog/names";
import type { Path } from "../util/paths";
import { errorIf, invalid, type ValidationError } from "./errors";

export function nameErrors(
  path: Path,
  name: string,
  limit: NameLimit,
  reserved: readonly string[] = [],
): ValidationError[] {
  if (!isSimpleName(name)) {
    const rule =
      "Use lower-case letters, digits and single hyphens; start with a letter, and do not end with a hyphen.";
    return [invalid(path, name, `This is not a valid name. ${rule}`)];
  }
  if (name.length > limit.length) {
    return [invalid(path, name, `This name is too long. Use at most ${limit.length} characters: ${limit.because}.`)];
  }
  return reserved.includes(name) ? [invalid(path, name, "This name is reserved. Choose another.")] : [];
}

/** Checks the name of a file share or a Blob container. */
export function storageNameErrors(path: Path, name: string, limit: NameLimit): ValidationError[] {
  const minLength = 3;
  return [
    ...nameErrors(path, name, limit),
    ...errorIf(name.length < minLength, path, name, `Azure requires at least ${minLength} characters.`),
  ];
}
