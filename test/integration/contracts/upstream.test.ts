import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { OPERATORS } from "../../../components/catalog/operators";
import { ROOT, temporaryFolder } from "../../support/files";
import { upstream } from "../rig/environment";
import { run } from "../rig/processes";
import ARM_TYPES from "../rig/upstream/arm-types.json";
import { checksumOf, provideUpstream } from "../rig/upstream/download";
import SOURCES from "../rig/upstream/sources.json";

const FILES = SOURCES.flatMap(({ files }) => files);
const NAMES = FILES.map(({ name }) => name);

describe("the pinned upstream data", () => {
  it("is what the tests read", () => {
    const differing = FILES.filter(({ name, sha256 }) => checksumOf(readFileSync(upstream(name))) !== sha256);
    assert.deepEqual(differing, []);
  });

  for (const { operator, tag, files } of SOURCES.filter((source) => source.operator)) {
    it(`is of the catalog's version of ${operator}`, () => {
      const { name, version } = OPERATORS[operator].chart;
      assert.equal(tag.replace(/^\D+/, ""), version.replace(/^v/, ""));
      assert.ok(files.some((file) => file.name === `values/${name}-${version}.yaml`));
    });
  }

  it("has CRDs of each API group in the catalog", () => {
    const groups = Object.values<{ crdGroups? }>(OPERATORS).flatMap(({ crdGroups = [] }) => crdGroups);
    const pinned = new Set(NAMES.flatMap((name) => /^crds\/(.+)_/.exec(name)?.[1] ?? []));
    assert.deepEqual(pinned, new Set(groups));
  });

  it("has the contract of each Azure type at the API version that the SDK uses", () => {
    for (const [type, { armType, file }] of Object.entries(ARM_TYPES)) {
      const [, module, name] = type.split(":");
      const declaration = `@pulumi/azure-native/${module}/${name[0].toLowerCase()}${name.slice(1)}.d.ts`;
      const [, version] = /Uses Azure REST API version ([\w-]+)/.exec(
        readFileSync(require.resolve(declaration), "utf8"),
      );
      assert.equal(armType.split("@")[1], version, type);
      assert.ok(NAMES.includes(`arm/${file}`), type);
      assert.ok(readFileSync(upstream(`arm/${file}`), "utf8").includes(`"${armType}"`), type);
    }
  });
});

describe("the download of the upstream data", () => {
  const urlPathOf = (name) => {
    const { repository, commit, files } = SOURCES.find((source) => source.files.some((file) => file.name === name));
    return `/${repository}/${commit}/${files.find((file) => file.name === name).path}`;
  };
  const nameAt = new Map(NAMES.map((name) => [urlPathOf(name), name]));
  const LAST = NAMES.at(-1);
  let server, requested, faults, root, folder;

  const listener = createServer(({ url }, response) => {
    const name = nameAt.get(url);
    requested.push(name);
    if (!name) return response.writeHead(404).end();
    if (faults[name]) return faults[name](response);
    response.end(readFileSync(upstream(name)));
  });
  const provide = (changes = {}) => provideUpstream({ root, env: {}, server, sources: SOURCES, ...changes });
  const filesIn = (path) =>
    readdirSync(path, { recursive: true })
      .filter((name) => /\.\w+$/.test(`${name}`))
      .sort();

  before(async () => {
    await once(listener.listen(0, "127.0.0.1"), "listening");
    server = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  });
  beforeEach(() => {
    requested = [];
    faults = {};
    root = join(temporaryFolder(), "clone");
    folder = join(root, ".upstream");
    mkdirSync(root);
  });
  after(() => listener.close().closeAllConnections());

  it("fills a folder in a clone that has no data, and downloads nothing the second time", async () => {
    assert.deepEqual(await provide(), { folder, downloaded: FILES.length });
    assert.deepEqual(filesIn(folder), NAMES.toSorted());
    for (const { name, sha256 } of FILES) assert.equal(checksumOf(readFileSync(join(folder, name))), sha256, name);
    assert.deepEqual(await provide(), { folder, downloaded: 0 });
    assert.deepEqual(requested, NAMES);
    assert.deepEqual(readdirSync(root), [".upstream"]);
  });

  it("downloads again only a file that has changed, and removes one that is no longer pinned", async () => {
    await provide();
    requested = [];
    writeFileSync(join(folder, LAST), "edited");
    await provide();
    assert.deepEqual(readFileSync(join(folder, LAST)), readFileSync(upstream(LAST)));
    writeFileSync(join(folder, "values/kruise-1.0.0.yaml"), "");
    await provide();
    assert.deepEqual([requested, filesIn(folder)], [[LAST], NAMES.toSorted()]);
  });

  const FAULTS = {
    "a wrong checksum": [(response) => response.end("other"), /its SHA-256 is d9298a10\w+, not \w{64}\./],
    "a missing file": [(response) => response.writeHead(404).end(), /the server answered 404 Not Found\./],
    "a cut connection": [
      (response) => response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy()),
      /the connection failed \(.+\)\./,
    ],
  } as const;

  for (const [description, [fault, reason]] of Object.entries(FAULTS)) {
    it(`names the URL and writes nothing after ${description}`, async () => {
      faults[LAST] = fault;
      await assert.rejects(provide(), ({ message }) => {
        assert.ok(message.startsWith(`Could not download ${server}${urlPathOf(LAST)}: `), message);
        assert.match(message, reason);
        return true;
      });
      assert.deepEqual(readdirSync(root), []);
    });
  }

  it("gives up on a server that does not answer", async () => {
    faults[NAMES[0]] = () => undefined;
    await assert.rejects(provide({ timeoutMs: 50 }), /Could not download .*timeout/);
  });

  it("keeps the earlier data if an update fails", async () => {
    await provide({ sources: SOURCES.slice(0, 1) });
    const earlier = filesIn(folder);
    faults[LAST] = FAULTS["a missing file"][0];
    await assert.rejects(provide(), /404/);
    assert.deepEqual(filesIn(folder), earlier);
  });

  it("uses UPSTREAM_DIR, or else ../shared/upstream, and downloads nothing", async () => {
    const [named, beside] = [temporaryFolder(), join(root, "../shared/upstream")];
    mkdirSync(beside, { recursive: true });
    assert.equal((await provide({ env: { UPSTREAM_DIR: named } })).folder, named);
    assert.equal((await provide()).folder, beside);
    assert.deepEqual([requested, readdirSync(root), readdirSync(named), readdirSync(beside)], [[], [], [], []]);
  });

  it("fails for an UPSTREAM_DIR that does not exist, and downloads nothing", async () => {
    const env = { PATH: process.env.PATH, UPSTREAM_DIR: folder, UPSTREAM_SERVER: server };
    const { status, output } = await run(join(ROOT, ".ci/fetch-upstream"), [], { env });
    assert.ok(output.startsWith(`UPSTREAM_DIR names ${folder}, which does not exist.`), output);
    assert.deepEqual([status, requested, existsSync(folder)], [1, [], false]);
  });
});
