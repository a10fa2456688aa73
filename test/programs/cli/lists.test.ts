import * as apps from "@pulumi/kubernetes/apps/v1";
import * as helm from "@pulumi/kubernetes/helm/v3";
import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { GpuOperator, Kruise } from "../../../components";
import { ALL_CHARTS } from "../../../components/catalog/operators";
import { Field } from "../../../policies/engine/field";
import { firewallList } from "../../../programs/cli/lists/firewall";
import { mirrorList } from "../../../programs/cli/lists/mirror";
import { maskSecrets } from "../../../programs/offline/values";
import { writeTemporary } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { record, recordPlatform } from "../../support/record";
import { EVERYTHING, MIRROR, OWN, SMALL, stackText } from "../../support/stacks";

const listed = ({ resources }, config = {}) => ({
  resources: resources.map((resource) => ({ ...resource, inputs: maskSecrets(resource.inputs) })),
  config,
});
const mirrorOf = async (args) => mirrorList(listed(await recordPlatform(args), args));
const firewallOf = async (args, more = {}) => firewallList(listed(await recordPlatform(args), { ...args, ...more }));
const sourcesOf = ({ images }) => images.map(({ source }) => source);
const rulesOf = ({ hosts }) => hosts.map(({ from, host, port }) => `${from} ${host}:${port}`);

function assertHas(actual, expected) {
  assert.deepEqual(
    expected.filter((item) => !actual.includes(item)),
    [],
  );
}

describe("the list for a mirror", () => {
  it("has every chart that a component can install", async () => {
    const { charts, unknown } = await mirrorOf({ ...EVERYTHING, mirror: MIRROR });
    const expected = ALL_CHARTS.map(({ name, version, repository }) => [name, version, repository, MIRROR.charts]);
    assert.deepEqual([charts.map(Object.values), unknown], [expected.sort(), []]);
  });

  it("has every name under the mirror that any resource holds, whatever its key", async () => {
    const stack = await recordPlatform({ ...EVERYTHING, mirror: MIRROR });
    const texts = stack.resources.flatMap(({ inputs }) => new Field(inputs).leaves()).map(({ raw }) => String(raw));
    const names = texts.flatMap((text) => text.match(/mirror\.example\.org\/images\/[\w./:-]+/g) ?? []);
    const destinations = mirrorList(listed(stack)).images.map(({ destination }) => destination ?? "");
    assert.ok(names.length > 50);
    assert.deepEqual(
      names.filter((name) => !destinations.some((destination) => destination.startsWith(name))),
      [],
    );
  });

  it("gives each mirrored image the source that the stack pulls without a mirror", async () => {
    const [direct, mirrored] = [await mirrorOf(EVERYTHING), await mirrorOf({ ...EVERYTHING, mirror: MIRROR })];
    assert.deepEqual(sourcesOf(mirrored), sourcesOf(direct), "Add a new image's repository to lists/sources.ts.");
    assert.ok([...direct.images, ...direct.charts].every(({ destination }) => destination === null));
    assert.deepEqual(sourcesOf({ images: mirrored.images.filter(({ destination }) => destination === null) }), [
      "cr.eu-north1.nebius.cloud/soperator/busybox:latest",
    ]);
  });

  it("has only what the stack uses", async () => {
    const external = { host: "db.example.org", user: "slurm", password: "not-for-the-log" };
    const list = await mirrorOf({ ...SMALL, accounting: { external }, analytics: { enabled: false } });
    assert.deepEqual(
      list.charts.map(({ name }) => name),
      ["cert-manager", "helm-soperator", "kruise"],
    );
    assert.doesNotMatch(sourcesOf(list).join(), /nvidia|mariadb|clickhouse|fluid|lustre|sssd|exporter/);
  });

  it("has each driver for the Ubuntu release of the pools that need it", async () => {
    const nodeSets = {
      gpu: { vmSize: "Standard_NC24ads_A100_v4", nodes: 1, kubernetesVersion: "1.34" },
      mpi: { vmSize: "Standard_HC44rs", nodes: 1 },
    };
    const drivers = sourcesOf(await mirrorOf({ ...SMALL, nodeSets })).filter((image) => image.includes("driver:"));
    assert.match(drivers.join(" "), /^\S+\/driver:[\d.]+-ubuntu22\.04 \S+\/doca-driver:\S+-ubuntu24\.04-amd64$/);
  });

  it("follows an operator's own registry and values, and says what values may hide", async () => {
    const values = { manager: { image: { tag: "v1.8.4" } }, helmHooks: { image: { repository: "team/hook" } } };
    const operators = { kruise: { registry: "other.example.org:5000", values } };
    const { images, unknown } = await mirrorOf({ ...SMALL, operators });
    assert.deepEqual(images.filter(({ source }) => /kruise|hook:v0/.test(source)).map(Object.values), [
      ["docker.io/openkruise/kruise-manager:v1.8.4", "other.example.org:5000/openkruise/kruise-manager:v1.8.4"],
      ["docker.io/team/hook:v0.1.0", null],
    ]);
    assert.match(unknown.join(), /operators\.kruise\.values/);
  });

  it("says what it cannot know of another program", async () => {
    const stack = await record(() => {
      new GpuOperator("gpu", { values: { dcgmExporter: { enabled: false } } });
      new Kruise("kruise", { values: { manager: { image: { tag: pulumi.secret("v9") } } } });
      new helm.Release("redis", { chart: "oci://example.org/charts/redis", version: "1.0.0" });
      new helm.Release("local", { chart: "./chart" });
      const template = { spec: { containers: [{ name: "web", image: "nginx" }] } };
      new apps.Deployment("web", { spec: { selector: {}, template } });
    });
    const list = mirrorList(listed(stack));
    assert.ok(sourcesOf(list).includes("docker.io/library/nginx"));
    assert.doesNotMatch(sourcesOf(list).join(), /dcgm|kruise-manager|\/driver:/);
    assert.ok(list.charts.some(({ name, source }) => name === "redis" && source === "oci://example.org/charts"));
    for (const gap of [/chart of "local"/, /release "redis"/, /"kruise" is secret/, /driver:[\d.]+-ubuntu<release>/])
      assert.match(list.unknown.join("\n"), gap);
  });
});

describe("the list for a firewall", () => {
  it("has AKS's hosts for the region, and each registry with those that it redirects to", async () => {
    const rules = rulesOf(await firewallOf(SMALL));
    assertHas(rules, [
      "nodes *.hcp.westus3.azmk8s.io:443",
      "nodes packages.aks.azure.com:443",
      "nodes login.microsoftonline.com:443",
      "nodes registry-1.docker.io:443",
      "nodes pkg-containers.githubusercontent.com:443",
      "nodes *.file.core.windows.net:2049",
      "pulumi openkruise.github.io:443",
      "pulumi release-assets.githubusercontent.com:443",
    ]);
    assert.doesNotMatch(rules.join(), /nvidia|nvcr|ubuntu|monitor|blob|cyclecloud|mirror\.eu/);
  });

  it("grows with the stack's features, and has nothing that the plan simulates", async () => {
    const list = await firewallOf(EVERYTHING);
    assertHas(rulesOf(list), [
      "nodes southcentralus.handler.control.monitor.azure.com:443",
      "nodes layers.nvcr.io:443",
      "nodes archive.ubuntu.com:80",
      "nodes *.blob.core.windows.net:2048",
      "nodes 10.20.0.4:2049",
      "cyclecloud packages.microsoft.com:443",
    ]);
    assert.doesNotMatch(JSON.stringify(list), /azmk8s|\w\.(blob|file)\.core|198\.51\.100|simulated/);
    for (const gap of [/API server .* private address/, /NetApp on ports 111/, /Lustre on ports 988/, /sssd\.config/])
      assert.match(list.unknown.join("\n"), gap);
  });

  it("has the hosts of a sovereign cloud, and none of the public one's", async () => {
    const rules = rulesOf(await firewallOf({ ...SMALL, location: "usgovvirginia", monitoring: { enabled: true } }));
    assertHas(rules, [
      "nodes *.hcp.usgovvirginia.cx.aks.containerservice.azure.us:443",
      "nodes *.ods.opinsights.azure.us:443",
      "pulumi management.usgovcloudapi.net:443",
      "nodes *.file.core.usgovcloudapi.net:2049",
    ]);
    assert.doesNotMatch(rules.join(), /management\.azure\.com|microsoftonline\.com|windows\.net/);
  });

  it("has a mirror in place of the registries, but still what no mirror replaces", async () => {
    const list = await firewallOf({ ...EVERYTHING, mirror: MIRROR });
    const downloads = rulesOf({ hosts: list.hosts.filter(({ reason }) => /images|Helm/.test(reason)) });
    assert.deepEqual(downloads, [
      "nodes cr.eu-north1.nebius.cloud:443",
      "nodes mirror.example.org:443",
      "pulumi mirror.example.org:443",
    ]);
    assertHas(rulesOf(list), ["nodes archive.ubuntu.com:80", "nodes mcr.microsoft.com:443"]);
    assert.ok(list.unknown.some((gap) => gap.startsWith("mirror.example.org may redirect")));
  });

  it("has the servers that the stack names, at their ports", async () => {
    const s3 = { url: "s3://genomes", endpoint: "https://s3.example.org:9000", credentialsSecretName: "s3" };
    const list = await firewallOf({
      ...SMALL,
      kubernetes: { ...SMALL.kubernetes, servicePool: { vmSize: "Standard_D32ds_v5", nodes: 2 } },
      accounting: { external: { host: "db.example.org", port: 3307, user: "slurm", password: "not-for-the-log" } },
      analytics: { enabled: false },
      shares: { old: { kind: "ExistingNfs", server: "nas.example.org", export: "/a", mountOptions: ["port=2050"] } },
      cache: { datasets: { genomes: { s3, sizeGiB: 10 } } },
    });
    assertHas(rulesOf(list), ["nodes db.example.org:3307", "nodes nas.example.org:2050", "nodes s3.example.org:9000"]);
  });

  it("has the jail's apt sources only with software, and says that a script may reach more", async () => {
    const added = async (software) => {
      const [before, after] = [await firewallOf(SMALL), await firewallOf(SMALL, { software })];
      return [...rulesOf(after), ...after.unknown].filter(
        (line) => ![...rulesOf(before), ...before.unknown].includes(line),
      );
    };
    assert.deepEqual(await added({ packages: [] }), []);
    assertHas(await added({ packages: ["lmod"] }), ["nodes mirror.eu.nebius.cloud:443", "nodes linux.mellanox.com:80"]);
    assertHas(await added({ patchLevel: 1 }), ["nodes azure.archive.ubuntu.com:80"]);
    assertHas(await added({ setup: "#!/bin/sh" }), ["software.setup may reach any host."]);
    const aptSources = "Types: deb\nURIs: http://a.example.org/x\n https://me:pw@b.example.org:8443/y\nSuites: noble\n";
    assert.deepEqual(await added({ aptSources }), ["nodes a.example.org:80", "nodes b.example.org:8443"]);
  });

  it("has what the jobs' identity may read", async () => {
    const account = OWN.registry.replace(/Microsoft\..*/, "Microsoft.Storage/storageAccounts/genomes");
    const jobIdentity = { storageAccounts: { a: { id: account } }, registries: { r: { id: OWN.registry } } };
    const list = await firewallOf(SMALL, { jobIdentity });
    assertHas(rulesOf(list), ["nodes genomes.blob.core.windows.net:443", "nodes mirror.azurecr.io:443"]);
    assert.match(list.unknown.join("\n"), /^mirror\.azurecr\.io redirects/m);

    const { hosts } = await firewallOf(SMALL, { jobIdentity, network: { blobAccountIds: [account] } });
    assert.deepEqual(
      hosts.filter(({ host }) => host.startsWith("genomes.")).map((entry) => entry.private),
      [true],
    );
  });
});

describe("plan with --list-images and --list-hosts", () => {
  const text = stackText({ ...SMALL, mirror: { images: MIRROR.images } });
  const plan = (...flags) =>
    azureSlurmInProcess(["plan", "--config-file", writeTemporary("stack.yaml", text), ...flags]);

  it("prints the entries of the JSON as lines of fields, and keeps the verdict and its exit status", async () => {
    const { mirror, firewall } = await planInProcess(text, "--list-images", "--list-hosts");
    const strict = writeTemporary("policy.json", '{ "aks-private-cluster": "mandatory" }');
    const { status, stdout, stderr } = await plan("--list-images", "--list-hosts", "--policy-config", strict);
    assert.deepEqual(
      stdout.split("\n").map((line) => line.split("\t")),
      [
        ...mirror.images.map(({ source, destination }) => ["image", source, destination ?? "-"]),
        ...mirror.charts.map(({ source, name, version }) => ["chart", source, "-", name, version]),
        ...firewall.hosts.map((it) => [it.private ? "private" : "host", it.host, `${it.port}`, it.from, it.reason]),
        ...firewall.unknown.map((sentence) => ["unknown", sentence]),
        [""],
      ],
    );
    assert.match(stdout, /^image\tquay\.io\/jetstack\/(\S+)\tmirror\.example\.org\/images\/jetstack\/\1$/m);
    assert.match(`${status} ${stderr}`, /^1 Blocked: 1 mandatory finding/);
  });

  it("refuses a format that has no place for a list", async () => {
    const { status, stdout } = await plan("--list-hosts", "--format", "markdown");
    assert.equal(status, 2);
    assert.match(stdout, /print only text or json/);
  });
});
