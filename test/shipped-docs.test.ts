import packlist from "npm-packlist";
import assert from "node:assert/strict";
import { ROOT } from "./support/files";
import { anchorsOf, headingsOf, linksIn, read } from "./support/manual";

/** Such as `docs/a.md`, `docs/a.md#b`, or `"B" in docs/a.md`, whose quotes may be escaped. */
const CITATION = /(?:"(?<heading>[^"\\\n]+)\\?" in \S*?)?\b(?<page>docs\/[\w/.-]*\w)(?:#(?<anchor>[\w-]+))?/g;

describe("the packed package", () => {
  let packed;

  before(async () => {
    packed = await packlist({ path: ROOT, package: JSON.parse(read("package.json")), isProjectRoot: true });
  });

  const isPacked = (path) => packed.some((file) => file === path || file.startsWith(`${path}/`));

  it("has every page and heading that its code, scripts and workflows cite", () => {
    const citations = packed
      .filter((file) => !file.endsWith(".md"))
      .flatMap((file) => {
        const withoutUrls = read(file).replace(/https?:\/\/\S+/g, "");
        return [...withoutUrls.matchAll(CITATION)].map(({ groups }) => ({ file, ...groups }));
      });
    for (const source of [/^dist\/programs\/cli\/.*\.js$/, /\.sh$/, /^\.github\/workflows\//])
      assert.ok(
        citations.some(({ file }) => source.test(file)),
        `Nothing is cited in ${source}.`,
      );
    assert.ok(citations.some(({ heading }) => heading));

    const isBroken = ({ page, heading, anchor }) =>
      !isPacked(page) ||
      (heading !== undefined && !headingsOf(page).includes(heading)) ||
      (anchor !== undefined && !anchorsOf(page).includes(anchor));
    assert.deepEqual(citations.filter(isBroken), []);
  });

  it("has every file that its pages link to", () => {
    const links = packed.filter((file) => file.endsWith(".md")).flatMap(linksIn);
    assert.ok(links.some(({ page }) => page === "README.md"));
    assert.deepEqual(
      links.filter(({ target }) => !isPacked(target)),
      [],
    );
  });
});
