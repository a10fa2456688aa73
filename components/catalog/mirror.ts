import { mergeDeep, sortedEntries } from "../util/collections";

/** For whatever runs images. */
export interface RegistryArgs {
  /** A mirror, as `host` or `host/path`, in place of the host of each image's own registry. Default: none. */
  registry?: string;
}

/** An image, or the start of one, as the mirror has it. Only a first part with a dot is a host. */
export function mirrored(image: string, { registry }: RegistryArgs): string {
  return registry === undefined ? image : `${registry}/${image.replace(/^[^/]+\.[^/]+\//, "")}`;
}

/** The Helm values that send a chart to the mirror, from its own images by their dotted paths. */
export function mirroredValues(images: Readonly<Record<string, string>>, args: RegistryArgs): Record<string, unknown> {
  if (args.registry === undefined) return {};
  const nested = (path: string[], value: string): Record<string, unknown> => {
    const [key = "", ...rest] = path;
    return { [key]: rest.length > 0 ? nested(rest, value) : value };
  };
  return sortedEntries(images)
    .map(([path, image]) => nested(path.split("."), mirrored(image, args)))
    .reduce(mergeDeep, {});
}
