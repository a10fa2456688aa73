// Finds the problems in the Slurm configuration of a SlurmCluster or a NodeSet. Several rules each report some of them.
import {
  clusterSettings,
  configurationProblems,
  definedNodes,
  duplicateProblems,
  gresProblems,
  hidesLines,
  isFatal,
  lateDefaultsProblems,
  lineProblems,
  nodeReferenceProblems,
  partitionReferenceProblems,
  SLURMDBD_CONF,
  statementProblems,
  type ClusterSettings,
  type Defined,
  type NodeTest,
  type Problem,
} from "../../components/catalog/slurm-conf";
import { releasesAhead, slurmVersionIn } from "../../components/catalog/slurm-versions";
import { IMAGE_FIELDS } from "../../components/catalog/soperator";
import { DEFAULT_SLURM_VERSION } from "../../components/catalog/versions";
import { cached } from "../../components/util/collections";
import type { Field, Violation } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import { namespaceOf, objectName, type Resource } from "../engine/resource";
import { clusterOf } from "./slurm";
import { configurationOf, customConfigOf, gresLines, linesIn, nodeLines, slurmdbdLines } from "./slurm-conf";

/** A NodeSet's nodes are NAME-0, NAME-1 and so on. */
const NODE_NAME = /^(.+)-(0|[1-9]\d*)$/;

const problemCache = (): Map<Resource, Problem<Field>[]> => new Map();
const settingsCache = (): Map<Resource, ClusterSettings<Field>> => new Map();

/** The violations for those of a resource's problems that a rule is about. */
export function problemViolations(
  resource: Resource,
  inventory: Inventory,
  isWanted: (problem: Problem<Field>) => boolean,
): Violation[] {
  const problems = cached(inventory.once(problemCache), resource, () => problemsOf(resource, inventory));
  return problems.filter(isWanted).map(({ source, message }) => source.violation(message));
}

function problemsOf(resource: Resource, inventory: Inventory): Problem<Field>[] {
  const isNodeSet = resource.kind === Kind.NodeSet;
  const problems = isNodeSet ? nodeSetProblems(resource, inventory) : clusterProblems(resource, inventory);
  const version = slurmVersionIn(resource.props.at(isNodeSet ? IMAGE_FIELDS.slurmd : IMAGE_FIELDS.slurmctld).text());
  if (version === undefined || releasesAhead(version, DEFAULT_SLURM_VERSION) === 0) return problems;
  const doubt = ` The image has Slurm ${version}, which may differ.`;
  return problems.map((problem) =>
    problem.dependsOnRelease && isFatal(problem)
      ? { ...problem, effect: "ignored", message: problem.message + doubt }
      : problem,
  );
}

function clusterProblems(cluster: Resource, inventory: Inventory): Problem<Field>[] {
  const configuration = configurationOf(cluster, hasGpuNodeSet(cluster, inventory));
  const { slurm } = configuration;
  const partitions = cluster.props.at("spec.partitionConfiguration");
  const seesAllPartitions = partitions.isWhole && seesAllCustomLines(cluster);
  // With the default configType, Soperator adds partitions of its own.
  const hasOnlyTheirs = partitions.at("configType").is("structured", "custom");
  const isStructured = partitions.at("configType").is("structured");
  return [
    ...configurationProblems(configuration),
    ...duplicateProblems(slurm, (name) => (isStructured ? definedBySoperator(name, cluster, inventory) : undefined)),
    ...(seesAllPartitions && hasOnlyTheirs ? partitionReferenceProblems(slurm) : []),
    ...(seesAllPartitions ? lateDefaultsProblems(slurm) : []),
    ...nodeReferenceProblems(slurm, nodeTestOf(cluster, inventory)),
    ...statementProblems(SLURMDBD_CONF, slurmdbdLines(cluster)),
  ];
}

function nodeSetProblems(nodeSet: Resource, inventory: Inventory): Problem<Field>[] {
  const cluster = clusterOf(nodeSet, inventory);
  const settings = cluster
    ? cached(inventory.once(settingsCache), cluster, () =>
        clusterSettings(configurationOf(cluster, hasGpuNodeSet(cluster, inventory))),
      )
    : clusterSettings<Field>({ slurm: [], isUnknown: () => true });
  const name = nodeSet.props.at("metadata.name");
  const isNode = (text: string): boolean => nodeSetWithNode(text, nodeSet, inventory) !== undefined;
  return [
    ...lineProblems(nodeLines(nodeSet), settings),
    ...gresProblems(gresLines(nodeSet), settings),
    ...duplicateProblems(linesIn(name, `NodeSet=${name.text() ?? ""}`), (text) =>
      isNode(text) ? "NodeName" : undefined,
    ),
  ];
}

/** The NodeSet that is known to have a node with this name. */
export function nodeSetWithNode(name: string, from: Resource, inventory: Inventory): Resource | undefined {
  const [, set, index] = NODE_NAME.exec(name) ?? [];
  const nodeSet = inventory.referredTo(from, Kind.NodeSet, set);
  return nodeSet && Number(index) < nodeSet.props.at("spec.replicas").number(1) ? nodeSet : undefined;
}

function definedBySoperator(name: string, cluster: Resource, inventory: Inventory): Defined | undefined {
  if (nodeSetWithNode(name, cluster, inventory)) return "NodeName";
  const replicas = inventory.referredTo(cluster, Kind.NodeSet, name)?.props.at("spec.replicas").number(1) ?? 0;
  return replicas > 0 ? "NodeSet" : undefined;
}

function seesAllCustomLines(cluster: Resource): boolean {
  const custom = customConfigOf(cluster);
  return !custom.isUnknown && !linesIn(custom).some(hidesLines);
}

function nodeSetFacts(inventory: Inventory): { gpuNamespaces: Set<string | undefined>; areNamed: boolean } {
  const nodeSets = inventory.all(Kind.NodeSet);
  const mayHaveGpus = nodeSets.filter(({ props }) => !props.at("spec.gpu.enabled").isNotOn);
  return {
    gpuNamespaces: new Set(mayHaveGpus.map(namespaceOf)),
    areNamed: nodeSets.every((nodeSet) => objectName(nodeSet) !== undefined),
  };
}

function hasGpuNodeSet(cluster: Resource, inventory: Inventory): boolean | undefined {
  if (inventory.count(Kind.NodeSet) === 0) return undefined;
  const { gpuNamespaces } = inventory.once(nodeSetFacts);
  const namespace = namespaceOf(cluster);
  return namespace === undefined
    ? gpuNamespaces.size > 0
    : gpuNamespaces.has(namespace) || gpuNamespaces.has(undefined);
}

/**
 * Tells which names a cluster's slurm.conf may define as nodes or sets of nodes. If the input has no NodeSets, they may
 * be elsewhere, unless the caller knows that there are none.
 */
export function nodeTestOf(cluster: Resource, inventory: Inventory, seesAllNodeSets = false): NodeTest {
  const hasNodeSets = seesAllNodeSets || inventory.count(Kind.NodeSet) > 0;
  if (!hasNodeSets || !seesAllCustomLines(cluster)) return () => true;
  const custom = definedNodes(linesIn(customConfigOf(cluster)));
  const hasReplica = (name: string | undefined, index: number): boolean => {
    const nodeSet = inventory.referredTo(cluster, Kind.NodeSet, name);
    if (!nodeSet) return !inventory.once(nodeSetFacts).areNamed;
    return !(nodeSet.props.at("spec.replicas").number(1) <= index);
  };
  return (name) => {
    const [, set, index] = NODE_NAME.exec(name) ?? [];
    return custom.has(name) || hasReplica(name, 0) || (set !== undefined && hasReplica(set, Number(index)));
  };
}
