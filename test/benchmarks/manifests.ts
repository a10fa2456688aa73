// Folders of manifests for the benchmarks of `lint`, made of the production stack's objects, one to a file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAllDocuments, stringify } from "yaml";
import { temporaryFolder } from "../support/files";
import { planOf, PRODUCTION } from "./stacks";

const isDatabase = ({ kind }) => ["MariaDB", "ClickHouseInstallation"].includes(kind);

function productionObjects() {
  const out = temporaryFolder();
  planOf(PRODUCTION, "--out", out);
  return parseAllDocuments(readFileSync(join(out, "manifests.yaml"), "utf8")).map((document) => document.toJS());
}

/** The objects again and again, each time under another name for the cluster, and so in another namespace. */
function copiesOfCluster(objects, count) {
  const { name } = objects.find(({ kind }) => kind === "SlurmCluster").metadata;
  const texts = objects.map((object) => stringify(object));
  return Array.from({ length: count }, (_, index) => {
    const cluster = `${name}${Math.floor(index / texts.length)}`;
    const text = texts[index % texts.length].replaceAll(new RegExp(`\\b${name}\\b`, "g"), cluster);
    return [`${cluster}/${index}.yaml`, text];
  });
}

/** These share one namespace, which is the worst case for a rule that compares a database with its neighbours. */
function copiesOfDatabases(databases, count) {
  return Array.from({ length: count }, (_, index) => {
    const database = databases[index % databases.length];
    const metadata = { ...database.metadata, name: `database${index}` };
    return [`databases/${index}.yaml`, stringify({ ...database, metadata })];
  });
}

export function manifestFolder(count) {
  return temporaryFolder(Object.fromEntries(copiesOfCluster(productionObjects(), count)));
}

/** A fifth of the objects are MariaDB and ClickHouse servers, which the costliest rules check. */
export function databaseHeavyFolder(count) {
  const objects = productionObjects();
  const others = objects.filter((object) => !isDatabase(object));
  const files = [
    ...copiesOfCluster(others, count * 0.8),
    ...copiesOfDatabases(objects.filter(isDatabase), count * 0.2),
  ];
  return temporaryFolder(Object.fromEntries(files));
}
