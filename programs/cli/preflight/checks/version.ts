import { minorOf, versionSkewReason } from "../../../../components/catalog/aks";
import { TOKENS } from "../../../../components/catalog/resource-types";
import { groupBy, isRecord } from "../../../../components/util/collections";
import { listed } from "../../../../components/util/prose";
import { isOlder } from "../../../../components/util/versions";
import { arrayAt, textAt, valueAt } from "../../../offline/values";
import { API } from "../azure/api-versions";
import { NOT_KNOWN, type Reader } from "../azure/reader";
import { requiredText, stringsAt } from "../azure/replies";
import { setConfig, sh } from "../commands";
import { nameOf, parentOf } from "../ids";
import { isKnown, isPlatform, ofType, type AzureResource, type Needs } from "../needs";
import { attempt, failed, forEach, passed, Unanswered, warning, type Result } from "../results";
import type { Context } from "./check";

const STANDARD_SUPPORT = "KubernetesOfficial";

export async function checkVersion(context: Context): Promise<Result[]> {
  const { needs } = context;
  const clusters = ofType(needs, TOKENS.ManagedCluster);
  const guests = ofType(needs, TOKENS.AgentPool).filter(({ id }) => !clusters.some((own) => own.id === parentOf(id)));
  const distinctGuests = groupBy(guests, ({ id, inputs }) =>
    [parentOf(id), textAt(inputs, "orchestratorVersion")].join(),
  );
  const check = (resource: AzureResource, input: string, judge: typeof judgeCluster): Promise<Result[]> => {
    // Without a version, AKS chooses one that it offers.
    const version = textAt(resource.inputs, input);
    if (version === undefined) return Promise.resolve([]);
    return attempt(subjectOf(version), () => {
      if (!isKnown(needs, version)) throw new Unanswered(NOT_KNOWN);
      return judge(context, resource, version);
    });
  };
  const results = await Promise.all([
    forEach(clusters, (cluster) => check(cluster, "kubernetesVersion", judgeCluster)),
    forEach(distinctGuests.values(), (pools) =>
      forEach(pools.slice(0, 1), (pool) => check(pool, "orchestratorVersion", judgeGuestPool)),
    ),
  ]);
  return results.flat();
}

function subjectOf(version: string): string {
  return `Kubernetes ${version}`;
}

async function judgeCluster({ needs, azure }: Context, cluster: AzureResource, version: string): Promise<Result> {
  const subject = subjectOf(version);
  const { location = "" } = cluster;
  const [offered, deployed] = await Promise.all([offeredVersions(azure, cluster), azure.find(cluster.id, API.aks)]);
  const minors = offered.filter((each) => each.split(".").length === 2).sort((a, b) => minorOf(a) - minorOf(b));
  const choices = `AKS offers ${listed(minors)} in ${location}.`;
  const fix = (to: string | undefined): string[] => setVersion(needs, cluster, to ?? "VERSION");

  if (deployed !== undefined) {
    const current = currentVersionOf(deployed);
    const next = minors.find((minor) => minorOf(minor) > minorOf(current));
    if (`${current}.`.startsWith(`${version}.`)) {
      if (offered.includes(version)) return passed(subject, `The cluster runs it, and AKS offers it in ${location}.`);
      return warning(
        subject,
        `The cluster runs it, but it is no longer offered. ${choices}`,
        fix(next ?? minors.at(-1)),
      );
    }
    if (isOlder(version, current))
      return failed(subject, `The cluster runs ${current}, and AKS cannot downgrade.`, fix(current));
    if (next !== undefined && minorOf(version) > minorOf(next))
      return failed(subject, `The cluster runs ${current}, and an upgrade cannot skip ${next}.`, fix(next));
  }
  if (offered.includes(version)) return passed(subject, `AKS offers it in ${location}.`);
  const nearest = minors.find((minor) => minorOf(minor) >= minorOf(version)) ?? minors.at(-1);
  return failed(subject, `It is not offered. ${choices}`, fix(nearest));
}

/** A pool that the stack adds to an existing cluster. */
async function judgeGuestPool({ needs, azure }: Context, pool: AzureResource, version: string): Promise<Result> {
  const current = currentVersionOf(await azure.get(parentOf(pool.id), API.aks));
  const runs = `The cluster ${nameOf(parentOf(pool.id))} runs ${current}.`;
  const reason = versionSkewReason(version, current);
  if (reason === undefined) return passed(subjectOf(version), runs);
  return failed(subjectOf(version), `${runs} ${reason}`, setVersion(needs, pool, `1.${minorOf(current)}`));
}

function currentVersionOf(cluster: unknown): string {
  return (
    textAt(cluster, "properties.currentKubernetesVersion") ?? requiredText(cluster, "properties.kubernetesVersion")
  );
}

/** The minor versions and their patches that the cluster's support plan allows. */
async function offeredVersions(
  azure: Reader,
  { subscriptionId, location = "", inputs }: AzureResource,
): Promise<string[]> {
  const path = `/subscriptions/${subscriptionId}/providers/Microsoft.ContainerService/locations/${location}/kubernetesVersions`;
  const plan = textAt(inputs, "supportPlan") ?? STANDARD_SUPPORT;
  const versions = arrayAt(await azure.get(path, API.aks), "values")
    .filter((entry) => stringsAt(entry, "capabilities.supportPlan").includes(plan))
    .flatMap((entry) => {
      const patches = valueAt(entry, "patchVersions");
      return [requiredText(entry, "version"), ...Object.keys(isRecord(patches) ? patches : {})];
    });
  if (versions.length === 0) throw new Unanswered(`Azure lists no Kubernetes version in ${location}.`);
  return versions;
}

function setVersion(needs: Needs, { subscriptionId, location = "REGION" }: AzureResource, version: string): string[] {
  if (isPlatform(needs)) return [setConfig(needs.target, ["kubernetes", "version"], version)];
  return [sh`az aks get-versions --subscription ${subscriptionId} --location ${location} --output table`];
}
