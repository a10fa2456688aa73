import assert from "node:assert/strict";
import { isOlder, parseImage } from "../../../components/util/versions";

describe("isOlder", () => {
  const ASCENDING = [
    ["1.9.0", "1.10.0"],
    ["1.35", "1.35.1"],
    ["v0.6.0", "v0.7.0"],
    ["10", "11.4"],
    ["26.3.32.9", "26.3.32.14"],
    ["10.11.9-ubi9", "11.8.8-noble"],
    ["2.15.8-39-g2d32b59", "2.17.0-24-gf517bc4"],
    ["^0.23.0", "0.25.6"],
  ];
  for (const [older, newer] of ASCENDING) {
    it(`puts ${older} before ${newer}`, () => {
      assert.deepEqual([isOlder(older, newer), isOlder(newer, older)], [true, false]);
    });
  }

  const UNORDERED = [
    ["1.35", "1.35.0"],
    ["11.8.8-ubi9", "11.8.8-ubi10"],
    ["latest", "11.8.8"],
    ["lts-ubi9", "11.8.8"],
    ["latest-alpine3.20", "26.3"],
    ["1abc234", "11.8.8"],
    ["sha256:1abc", "11.8.8"],
    [undefined, "11.8.8"],
  ];
  for (const [one, other] of UNORDERED) {
    it(`puts neither of ${one} and ${other} first`, () => {
      assert.deepEqual([isOlder(one, other), isOlder(other, one)], [false, false]);
    });
  }
});

describe("parseImage", () => {
  const IMAGES = {
    mariadb: [undefined, undefined],
    "registry.example.org:5000/library/mariadb": [undefined, undefined],
    "registry.example.org:5000/mariadb:11.8": ["11.8", undefined],
    "mariadb@sha256:1abc": [undefined, "sha256:1abc"],
    "mariadb:11.8@sha256:1abc": ["11.8", "sha256:1abc"],
  };
  for (const [reference, [tag, digest]] of Object.entries(IMAGES)) {
    it(`reads ${reference}`, () => assert.deepEqual(parseImage(reference), { name: "mariadb", tag, digest }));
  }
});
