import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Records by id, each in a file, because several provider processes share them. */
function table(directory) {
  mkdirSync(directory, { recursive: true });
  const nameOf = (id) => `${createHash("sha256").update(id).digest("hex")}.json`;
  const read = (file) => {
    try {
      return JSON.parse(readFileSync(join(directory, file), "utf8"));
    } catch (error) {
      if (error.code === "ENOENT") return undefined;
      throw error;
    }
  };
  return {
    all: () => readdirSync(directory).flatMap((file) => (file.endsWith(".json") && read(file)) || []),
    get: (id) => read(nameOf(id)),
    put: (record) => {
      const file = join(directory, nameOf(record.id));
      writeFileSync(`${file}.${process.pid}`, JSON.stringify(record));
      renameSync(`${file}.${process.pid}`, file);
    },
    remove: (id) => rmSync(join(directory, nameOf(id)), { force: true }),
  };
}

const DEFAULT_SETTINGS = {
  /** How long a write locks its network, cluster or vault. */
  writeMs: 200,
  /** The propagation delay that remains when a role is created. The double backdates the role by the rest. */
  propagationMs: 2000,
  /** The oldest Kubernetes 1.x that AKS creates. */
  oldestMinor: 35,
  /** The VM sizes that cannot be allocated. */
  soldOut: [],
  /** Record a race among the refusals and continue, so that one run shows all of a program's races. */
  forgivesRaces: false,
};

/** The state of the Azure double. */
export function azureStore(directory) {
  const [resources, softDeleted, operations, refusals, settings] = [
    "resources",
    "soft-deleted",
    "operations",
    "refusals",
    "settings",
  ].map((name) => table(join(directory, name)));
  const currentSettings = () => ({ ...DEFAULT_SETTINGS, ...settings.get("all") });
  return {
    ...resources,
    live: resources.all,
    softDeleted,
    /** The writes that are in progress. */
    operations,
    /** Every error that Azure returned, whether or not a retry succeeded. */
    refusals,
    settings: currentSettings,
    configure: (changes) => settings.put({ ...currentSettings(), ...changes, id: "all" }),
  };
}
