import type * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random/randomString";
import { SUFFIX_LENGTH } from "../catalog/names";
import type { Options } from "./options";

/** A name suffix for a resource whose name stays taken after it is deleted from the stack. */
export function randomSuffix(name: string, options: Options): pulumi.Output<string> {
  return new RandomString(`${name}-suffix`, { length: SUFFIX_LENGTH, special: false, upper: false }, options).result;
}
