import coerce from "semver/functions/coerce";

/** Whether a version is before another. False where either holds none, such as `latest`. */
export function isOlder(version: string | undefined, other: string | undefined): boolean {
  const [first, second] = [coerce(version), coerce(other)];
  return first !== null && second !== null && first.compare(second) < 0;
}

/** An image's name without its registry, and its tag or digest. */
export function parseImage(reference: string): { name: string; tag?: string; digest?: string } {
  const [path = "", digest] = reference.split("@");
  const [name = "", tag] = path.slice(path.lastIndexOf("/") + 1).split(":");
  return { name, tag, digest };
}
