import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import assert from "node:assert/strict";
import { renderFstab, renderMountScript } from "../../../components";
import { mounts, SEEDED } from "../../support/arbitraries";
import { errorsOf, pathsOf } from "../../support/errors";

const MOUNT = { server: "10.20.0.4", exportPath: "/exports/lab", mountPath: "/data" };

const fields = (fstab) =>
  fstab
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split(/[ \t]+/));
const unescape = (field) => field.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8)));

describe("renderFstab", () => {
  it("writes a line that waits for the network and does not block the boot", () => {
    assert.equal(
      renderFstab([{ ...MOUNT, options: ["hard"], readOnly: true }]),
      "10.20.0.4:/exports/lab /data nfs hard,ro,_netdev,nofail 0 0\n",
    );
  });

  it("writes nothing for no mounts, and no option twice", () => {
    assert.equal(renderFstab([]), "");
    assert.equal(
      fields(renderFstab([{ ...MOUNT, options: ["nofail", "actimeo=5", "actimeo=9"] }]))[0][3],
      "nofail,actimeo=9,_netdev",
    );
  });

  it("escapes whitespace and backslashes in both paths", () => {
    const [[device, path]] = fields(renderFstab([{ ...MOUNT, exportPath: "/old lab", mountPath: "/a\tb\\040//" }]));
    assert.deepEqual([device, path], ["10.20.0.4:/old\\040lab", "/a\\011b\\134040"]);
  });

  it("gives each mount one line of six fields, from which its paths can be read back", () => {
    const property = fc.property(mounts, (given) => {
      const lines = fields(renderFstab(given));
      assert.ok(lines.every((line) => line.length === 6));
      assert.deepEqual(
        new Map(lines.map(([device, path]) => [unescape(path), unescape(device)])),
        new Map(given.map(({ mountPath, server, exportPath }) => [mountPath, `${server}:${exportPath}`])),
      );
    });
    fc.assert(property, SEEDED);
  });

  it("puts a nested mount after its parent, whatever their order in the input", () => {
    const property = fc.property(mounts, (given) => {
      const nested = [{ ...given[0], mountPath: `${given[0].mountPath}/inner` }, ...given];
      const paths = fields(renderFstab(nested)).map(([, path]) => path);
      assert.ok(paths.every((path, index) => !paths.slice(index).some((later) => path.startsWith(`${later}/`))));
      assert.equal(renderFstab(nested.toReversed()), renderFstab(nested));
    });
    fc.assert(property, SEEDED);
  });

  it("either refuses arbitrary text or keeps it within its field", () => {
    const text = fc.string({ unit: fc.constantFrom("a", "/", "=", " ", ",", "\n", "\r", "\0", "#", '"') });
    const property = fc.property(text, text, text, (server, path, option) => {
      for (const change of [{ server }, { mountPath: `/${path}` }, { exportPath: `/${path}` }, { options: [option] }]) {
        let fstab;
        try {
          fstab = renderFstab([{ ...MOUNT, options: ["hard"], ...change }]);
        } catch (error) {
          assert.equal(error.name, "InvalidInputError");
          continue;
        }
        assert.match(fstab, /^[^#\s]\S*:\/\S* \/\S+ nfs [^\s,]+,_netdev,nofail 0 0\n$/);
      }
    });
    fc.assert(property, SEEDED);
  });

  it("reports every error at once", () => {
    const bad = {
      server: "-o x",
      exportPath: "/x\nevil:/ /etc nfs",
      mountPath: "data",
      type: "ext4",
      options: ["ro,suid"],
    };
    const errors = errorsOf(() =>
      renderFstab([MOUNT, bad, { ...MOUNT, mountPath: "/data/" }, { ...MOUNT, mountPath: "/a/../etc" }]),
    );
    assert.deepEqual(pathsOf(errors), [
      "1.exportPath",
      "1.mountPath",
      "1.options.0",
      "1.server",
      "1.type",
      "2.mountPath",
      "3.mountPath",
    ]);
  });
});

for (const render of [renderFstab, renderMountScript]) {
  describe(`${render.name}, called from JavaScript,`, () => {
    const malformed: [string, () => unknown, string[]][] = [
      ["no argument", () => undefined, [""]],
      ["a map of mounts", () => ({ data: MOUNT }), [""]],
      ["an Output of a list", () => pulumi.output([MOUNT]), [""]],
      ["an Output in the list", () => [pulumi.output(MOUNT)], ["0"]],
      ["an Output in a mount", () => [{ ...MOUNT, server: pulumi.output("nas") }], ["0.server"]],
      ["strings for mounts", () => ["/a", "/b"], ["0", "1"]],
      ["null for a mount", () => [null], ["0.exportPath", "0.mountPath", "0.server"]],
      ["a number for a path", () => [{ ...MOUNT, exportPath: 1 }], ["0.exportPath"]],
      ["a string for the options", () => [{ ...MOUNT, options: "hard,ro" }], ["0.options"]],
      ["a word for readOnly", () => [{ ...MOUNT, readOnly: "maybe" }], ["0.readOnly"]],
    ];
    for (const [title, input, paths] of malformed) {
      it(`refuses ${title}`, () => assert.deepEqual(pathsOf(errorsOf(() => render(input() as never))), paths));
    }

    it("ignores the other keys of a wider object, and reads a boolean that is a string", () => {
      const given = { ...MOUNT, owner: "lab", readOnly: "false" };
      assert.equal(render([given as never]), render([MOUNT]));
    });
  });
}
