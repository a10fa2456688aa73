// A stack's config as data, which a saved plan keeps so that a later plan can tell what was edited.
import { createHash } from "node:crypto";
import { isRecord, mapKeys, mapValues } from "../../components/util/collections";
import { InvalidInputError } from "../../components/validation/errors";
import type { Project } from "../offline/project";
import { readPulumiYaml } from "../offline/pulumi-yaml";
import { mapSecureValues, type SecureValue } from "../offline/secure-values";
import type { Properties } from "../offline/values";
import { unqualified } from "../platform/project-layout";

/** The keys of the project and of the stack file, without the project's prefix. */
export function readConfig(project: Pick<Project, "name" | "config">, file: string, bytes?: Buffer): Properties {
  const { config } = readPulumiYaml(file, bytes).content;
  const shortKey = (key: string): string => unqualified(key, project.name);
  const written = { ...mapKeys(project.config, shortKey), ...mapKeys(isRecord(config) ? config : {}, shortKey) };
  return mapValues(written, (value) => mapSecureValues(asData(value), withDigest));
}

/** It is empty for a file that is missing, or is not a stack file. */
export function readConfigIfValid(project: Pick<Project, "name" | "config">, file: string): Properties {
  try {
    return readConfig(project, file);
  } catch (error) {
    if (error instanceof InvalidInputError) return {};
    throw error;
  }
}

/** A program cannot tell a map or a list from its JSON in a string, which is what `pulumi config set` stores. */
function asData(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A config that is planned again already has digests. */
function withDigest({ secure }: SecureValue): SecureValue {
  if (secure.startsWith("sha256:")) return { secure };
  return { secure: `sha256:${createHash("sha256").update(secure).digest("hex")}` };
}
