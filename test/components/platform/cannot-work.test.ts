import assert from "node:assert/strict";
import { isHostName } from "../../../components/catalog/names";
import { readSettings } from "../../../components/platform/read-settings";
import { pathsOf } from "../../support/errors";
import { SMALL } from "../../support/stacks";

const sized = (size, hardware) => ({ nodeSets: { cpu: { vmSize: `Standard_${size}`, nodes: 1, hardware } } });
const mounted = (mountPath) => ({ shares: { data: { mountPath } } });
const region = (location) => ({ location, zones: [1, 2, 3] });
const read = (change) => readSettings({ ...SMALL, ...change });

describe("a stack that cannot work", () => {
  const REFUSED: [object, string, RegExp][] = [
    [region("westeurop"), "location", /"westeurope"/],
    [region("swedencentarl"), "location", /"swedencentral"/],
    [region("uswest2"), "location", /"westus2"/],
    [region("wetus3"), "location", /"westus3"/],
    [region("eastus1"), "location", /"eastus"/],
    [{ kubernetes: { version: "1.63" } }, "kubernetes.version", /years ahead/],
    [sized("D16ds_v5", { memoryGiB: 128 }), "nodeSets.cpu.hardware.memoryGiB", /memory than the 64 of/],
    [sized("D16ds_v5", { vCpus: 32 }), "nodeSets.cpu.hardware.vCpus", /vCPUs than the 16 of/],
    [sized("L8s_v3", { vCpus: 16, memoryGiB: 64 }), "nodeSets.cpu.hardware.vCpus", /vCPUs than the 8 of/],
    [sized("NC24ads_A100_v4", { gpus: 2 }), "nodeSets.cpu.hardware.gpus", /GPUs than the 1 of/],
    [sized("HB120rs_v3", { infinibandLinks: 2 }), "nodeSets.cpu.hardware.infinibandLinks", /links than the 1 of/],
    ...["/usr/share/", "/usr/libexec", "/usr/lib64/x", "/var/run"].map((path): [object, string, RegExp] => [
      mounted(path),
      "shares.data.mountPath",
      /operating system/,
    ]),
    [{ shares: { old: { kind: "ExistingNfs", server: "10.0.0.256", export: "/a" } } }, "shares.old.server", /IPv4/],
    [
      {
        analytics: { enabled: false },
        accounting: { external: { host: "db..example.org", user: "u", password: "p" } },
      },
      "accounting.external.host",
      /host name/,
    ],
    [{ mirror: { images: "10.0.0.256/images" } }, "mirror.images", /host/],
    [{ mirror: { charts: "https://charts..example.org" } }, "mirror.charts", /URL/],
    [{ sssd: { config: "[domain/lab] id_provider = ldap" } }, "sssd.config", /`\|`/],
  ];
  for (const [change, path, message] of REFUSED) {
    it(`is refused: ${JSON.stringify(change)}`, () => {
      const { errors } = read(change);
      assert.deepEqual(pathsOf(errors), [path]);
      assert.match(errors[0].message, message);
    });
  }

  it("has all of its errors reported in one run", () => {
    const { errors } = read({
      ...region("northeurop"),
      ...sized("E8s_v5", { memoryGiB: 640 }),
      kubernetes: { version: "1.99" },
      shares: { old: { kind: "ExistingNfs", server: "10.1.2", export: "/a", mountPath: "/usr/share" } },
    });
    assert.deepEqual(pathsOf(errors), [
      "kubernetes.version",
      "location",
      "nodeSets.cpu.hardware.memoryGiB",
      "shares.old.mountPath",
      "shares.old.server",
    ]);
  });
});

describe("a stack that may work", () => {
  const ACCEPTED: [object, string[]][] = [
    ...["eastus3", "canadawest", "taiwannorth", "southcentralus2"].map((name): [object, string[]] => [
      region(name),
      ["unknown-region"],
    ]),
    [region("northcentralus"), ["region-without-zones"]],
    [region("japanwest"), []],
    [{ kubernetes: { ...SMALL.kubernetes, version: "1.37" } }, []],
    [{ kubernetes: { ...SMALL.kubernetes, version: "1.39" } }, ["unknown-kubernetes-version"]],
    [sized("HB176rs_v4", { memoryGiB: 768 }), ["memory-above-catalog"]],
    [sized("D16ds_v5", { vCpus: 8, memoryGiB: 32 }), []],
    [sized("DS14_v2", { vCpus: 16, memoryGiB: 112 }), []],
    [{ shares: { old: { kind: "ExistingNfs", server: "0.0.0.0", export: "/a" } } }, ["no-route-to-server"]],
    [mounted("/usr/local"), ["mount-hides-software"]],
    [mounted("/usr/share/modules"), []],
    ...["#!/bin/sh", "#! /bin/bash -e\na", "#!/usr/bin/env -S bash -e\na", "#!/bin/sh /opt/prolog.sh"].map(
      (prolog): [object, string[]] => [{ slurm: { prolog } }, []],
    ),
  ];
  for (const [change, rules] of ACCEPTED) {
    it(`is accepted: ${JSON.stringify(change)}`, () => {
      const { errors, warnings } = read(change);
      assert.deepEqual([errors, warnings.map(({ rule }) => rule)], [[], rules]);
    });
  }
});

describe("a host", () => {
  it("is a DNS name or an IPv4 address", () => {
    const hosts = ["nas", "NAS-1.Example.org.", "3com.example.org", "10.0.0.4", "10.0.0.4.nip.example"];
    const others = ["", "10.0.0", "10.0.0.4.5", "010.0.0.4", "4711", "a-.org", "a..org", `${"a".repeat(64)}.org`];
    assert.deepEqual([...hosts, ...others].filter(isHostName), hosts);
  });
});
