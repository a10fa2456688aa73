import assert from "node:assert/strict";
import { readSettings } from "../../../components/platform/read-settings";
import { pathsOf } from "../../support/errors";
import { LARGE, SMALL } from "../../support/stacks";

const pool = (servicePool) => ({ kubernetes: { ...SMALL.kubernetes, servicePool } });
const NODE_LOCAL = { kind: "NodeLocal" };
const EXTERNAL = { host: "db.example.org", user: "slurm", password: "Pa55", reader: { user: "bi", password: "Pa55" } };
const external = (change) => ({ accounting: { external: { ...EXTERNAL, ...change } } });

/** Each row: what is changed in a development stack, the one error's path, and what its message must name. */
const REFUSED = {
  "a premium disk on a size without premium storage": [
    { ...pool({ vmSize: "Standard_D8d_v5" }), analytics: { storage: { sku: "StandardSSD_LRS" } } },
    "accounting.storage.sku",
    /Standard_D8d_v5 of kubernetes.servicePool does not support premium storage. Choose a StandardSSD/,
  ],
  "a Premium SSD v2 outside zones": [
    { analytics: { storage: { sku: "PremiumV2_LRS" } } },
    "analytics.storage.sku",
    /kubernetes.servicePool is in none. Set zones/,
  ],
  "a zonal disk where a zone has no node": [
    { zones: [1, 2, 3], accounting: { storage: { sku: "Premium_LRS" } } },
    "accounting.storage.sku",
    /2 nodes of kubernetes.servicePool .* 3 zones .* ZRS/,
  ],
  "more Galera servers than nodes": [
    { accounting: { replicas: 3 } },
    "accounting.replicas",
    /kubernetes.servicePool has 2/,
  ],
  "more replicas than nodes": [{ analytics: { replicas: 3 } }, "analytics.replicas", /kubernetes.servicePool has 2/],
  "a server that fits no node": [
    { analytics: { memoryGiB: 30 } },
    "analytics.memoryGiB",
    /kubernetes.servicePool has only 27 GiB/,
  ],
  "servers that together exceed the pool": [
    { analytics: { shards: 3, replicas: 2 } },
    "kubernetes.servicePool",
    /no room for analytics .* Add nodes/,
  ],
  "replicas that fit only side by side": [
    { ...pool({ nodes: 3 }), login: { memoryGiB: 22 }, accounting: { replicas: 3 } },
    "kubernetes.servicePool",
    /no room for accounting/,
  ],
  "node-local storage with replicas": [
    { analytics: { replicas: 2, storage: NODE_LOCAL } },
    "analytics.storage.kind",
    /2 servers/,
  ],
  "node-local storage in production": [
    { profile: "production", analytics: { storage: NODE_LOCAL } },
    "analytics.storage.kind",
    /production/,
  ],
  "node-local storage with backups": [
    { accounting: { storage: NODE_LOCAL, backup: {} } },
    "accounting.storage.kind",
    /turn backups off/,
  ],
  "node-local storage with a disk's SKU": [
    { accounting: { storage: { ...NODE_LOCAL, sku: "Premium_LRS" } } },
    "accounting.storage.sku",
    /NodeLocal/,
  ],
  "more node-local storage than a node has": [
    { accounting: { storage: { ...NODE_LOCAL, sizeGiB: 500 } } },
    "accounting.storage.sizeGiB",
    /80 GiB/,
  ],
  "a backup with no time to run": [
    { accounting: { backup: { timeoutMinutes: 0 } } },
    "accounting.backup.timeoutMinutes",
    /10 to 1440 minutes/,
  ],
  "a staging disk of no size": [
    { accounting: { backup: {}, restore: { time: "2026-03-01T12:00:00Z", stagingGiB: 0 } } },
    "accounting.restore.stagingGiB",
    /GiB/,
  ],
  "an even number of Galera servers": [{ accounting: { replicas: 2 } }, "accounting.replicas", /1, 3, 5, 7/],
  "a schedule in words": [
    { accounting: { backup: { schedule: "daily" } } },
    "accounting.backup.schedule",
    /cron fields/,
  ],
  "a schedule that never fires": [
    { analytics: { backup: { schedule: "0 0 30 2 *" } } },
    "analytics.backup.schedule",
    /never run/,
  ],
  "a 25th hour": [{ analytics: { backup: { schedule: "0 25 * * *" } } }, "analytics.backup.schedule", /never run/],
  "a restore without backups": [
    { accounting: { restore: { time: "2026-03-01T12:00:00Z" } } },
    "accounting.restore",
    /backup.enabled/,
  ],
  "a restore to a date that does not exist": [
    { accounting: { backup: {}, restore: { time: "2026-02-30T12:00:00Z" } } },
    "accounting.restore.time",
    /UTC/,
  ],
  "a restore to a time without a zone": [
    { accounting: { backup: {}, restore: { time: "2026-03-01T12:00:00" } } },
    "accounting.restore.time",
    /offset/,
  ],
  "a restore to what Pulumi makes of a date without quotes": [
    { accounting: { backup: {}, restore: { time: "2026-03-01 00:00:00 +0000 UTC" } } },
    "accounting.restore.time",
    /Pulumi rewrites/,
  ],
  "a restore to a time with an offset that no zone has": [
    { accounting: { backup: {}, restore: { time: "2026-03-01T12:00:00+25:00" } } },
    "accounting.restore.time",
    /offset/,
  ],
  "a backup's name that is a path": [
    { analytics: { backup: {}, restore: { backup: "../*" } } },
    "analytics.restore.backup",
    /latest/,
  ],
  "a client that selects every pod": [{ accounting: { clients: [{}] } }, "accounting.clients.0", /jobs included/],
  "two inter-server secrets": [
    { analytics: { interServerSecret: { auto: true, from: { name: "a", key: "b" } } } },
    "analytics.interServerSecret.auto",
    /Remove one/,
  ],
  "a price below zero": [
    { nodeSets: { cpu: { ...SMALL.nodeSets.cpu, pricePerHour: -1 } } },
    "nodeSets.cpu.pricePerHour",
    /from 0/,
  ],
  "an external database without a reader": [
    external({ reader: undefined }),
    "accounting.external.reader",
    /analytics.enabled/,
  ],
  "an external reader who can write": [
    external({ reader: { user: "slurm", password: "Pa55" } }),
    "accounting.external.reader.user",
    /SELECT/,
  ],
  "an external host that adds a line": [
    external({ host: "db\nDebugLevel=9" }),
    "accounting.external.host",
    /host name/,
  ],
  "an external password that ends a line": [external({ password: "Pa55#" }), "accounting.external.password", /misread/],
  "an external password that is not a string": [
    external({ password: ["Pa55"] }),
    "accounting.external.password",
    /string/,
  ],
  "a CA bundle that is not a certificate": [
    external({ caCertificate: "ca.pem" }),
    "accounting.external.caCertificate",
    /PEM/,
  ],
  "MariaDB settings together with an external database": [
    { accounting: { external: EXTERNAL, replicas: 3 } },
    "accounting.replicas",
    /external is set/,
  ],
};

describe("the databases' checks", () => {
  for (const [mistake, [change, path, message]] of Object.entries(REFUSED)) {
    it(`refuse ${mistake}`, () => {
      const { errors } = readSettings({ ...SMALL, ...change });
      assert.deepEqual(pathsOf(errors), [path]);
      assert.match(errors[0].message, message);
      assert.doesNotMatch(JSON.stringify(errors), /Pa55/);
    });
  }

  it("accept the same settings where the node pool can satisfy them", () => {
    for (const args of [
      { ...SMALL, accounting: { storage: NODE_LOCAL }, analytics: { storage: NODE_LOCAL, backup: {} } },
      { ...SMALL, analytics: { replicas: 2 } },
      {
        ...LARGE,
        accounting: { replicas: 3, storage: { sku: "PremiumV2_LRS" } },
        analytics: { shards: 2, replicas: 3 },
      },
      { ...LARGE, ...external({}) },
    ]) {
      assert.deepEqual(readSettings(args).errors, []);
    }
  });
});
