import fc from "fast-check";
import assert from "node:assert/strict";
import { BlockList } from "node:net";
import { planAddresses } from "../../../components/catalog/addresses";
import { normalRanges, parseCidr } from "../../../components/util/cidr";
import { SEEDED } from "../../support/arbitraries";

const dotted = (number) => [3, 2, 1, 0].map((place) => Math.floor(number / 256 ** place) % 256).join(".");

const rangesWithin = (shortest, longest) =>
  fc.tuple(fc.integer({ min: shortest, max: longest }), fc.nat(2 ** 24 - 1)).map(([length, offset]) => {
    const first = 10 * 2 ** 24 + offset - (offset % 2 ** (32 - length));
    return `${dotted(first)}/${length}`;
  });

/** Uses Node's own address arithmetic. */
function holds(range, address) {
  const [base, length] = range.split("/");
  const list = new BlockList();
  list.addSubnet(base, Number(length));
  return list.check(address);
}

const ends = (range) => {
  const { first, size } = parseCidr(range);
  return [first, first + size - 1].map(dotted);
};

describe("address planning", () => {
  it("keeps the layout that stacks were created with", () => {
    assert.deepEqual(planAddresses("10.100.0.0/16"), {
      nodes: "10.100.0.0/17",
      netApp: "10.100.144.0/20",
      lustre: "10.100.160.0/19",
      bastion: "10.100.192.0/20",
      servers: "10.100.208.0/20",
      endpoints: "10.100.128.0/20",
      login: "10.100.127.254",
      nodeCapacity: 32_762,
    });
  });

  it("puts aligned subnets inside any address space, without overlaps", () => {
    const property = fc.property(rangesWithin(8, 24), (space) => {
      const subnets = Object.values(planAddresses(space)).filter((value) => String(value).includes("/"));
      assert.ok(subnets.length >= 6);
      for (const subnet of subnets) {
        assert.ok(parseCidr(subnet).prefixLength <= 29, "Azure's smallest subnet is a /29");
        for (const address of ends(subnet)) {
          assert.ok(holds(space, address));
          assert.deepEqual(
            subnets.filter((other) => holds(other, address)),
            [subnet],
          );
        }
      }
    });
    fc.assert(property, SEEDED);
  });

  it("gives the login load balancer an address of the node subnet that Azure does not reserve", () => {
    const property = fc.property(rangesWithin(8, 24), (space) => {
      const { nodes, login } = planAddresses(space);
      const { first, size } = parseCidr(nodes);
      assert.ok(holds(nodes, login));
      assert.ok(![0, 1, 2, 3, size - 1].some((offset) => dotted(first + offset) === login));
    });
    fc.assert(property, SEEDED);
  });
});

describe("ranges", () => {
  for (const text of [
    "10.0.0.1/24",
    "10.0.0.0/33",
    "10.0.0/24",
    "010.0.0.0/8",
    "0x0a.0.0.0/8",
    "::/0",
    "10.0.0.0/",
    "",
  ]) {
    it(`refuses "${text}"`, () => assert.equal(parseCidr(text), undefined));
  }

  it("reads a bare address as a /32, at the top of the address space too", () => {
    assert.deepEqual(normalRanges(["223.255.255.255"]), ["223.255.255.255/32"]);
  });

  it("normalizes a list to the same addresses, in one order, without overlaps", () => {
    const property = fc.property(fc.array(rangesWithin(9, 14)), (ranges) => {
      const normal = normalRanges(ranges);
      assert.deepEqual(normalRanges(ranges.toReversed()), normal);
      assert.ok(normal.every((range) => ranges.includes(range)));
      for (const address of ranges.flatMap(ends))
        assert.equal(normal.filter((range) => holds(range, address)).length, 1);
    });
    fc.assert(property, SEEDED);
  });
});
