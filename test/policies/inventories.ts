// Shortcuts for the tests that apply rules to the valid stack thousands of times. inventories.test.ts checks them.
import { cached } from "../../components/util/collections";
import { evaluate } from "../../policies/engine/evaluate";
import { asInventory, withLocations } from "../../programs/offline/inventory";

/** What `inventoryOf` gives for resources without secret marks. It would copy every input to remove such marks. */
export function quickInventory(resources) {
  return asInventory(withLocations(resources));
}

/**
 * Applies each rule to a stack, and notes the fields that it reads. Returns a function that lists the rules which read
 * a field. Any other rule runs the same, and finds the same, whatever value that field is given.
 */
export function readersOfFields(rules, resources) {
  const readers = new Map<string, Set<object>>();
  const keyOf = (urn, path) => [urn, ...path].join("\n");
  const located = withLocations(resources);
  for (const rule of rules) {
    const watched = (value, field) => {
      if (typeof value !== "object" || value === null) return value;
      const members = new Map();
      const read = (key) => {
        const member = keyOf(field, [key]);
        cached(readers, member, () => new Set()).add(rule);
        return watched(value[key], member);
      };
      return new Proxy(value, {
        get: (_, key) => (Object.hasOwn(value, key) ? cached(members, key, () => read(key)) : value[key]),
      });
    };
    // An inventory of its own, because what one rule has cached there, the next would not read.
    evaluate([rule], asInventory(located.map((one) => ({ ...one, inputs: watched(one.inputs, one.urn) }))));
  }
  // Other resources inherit a location.
  return (resource, path) => (path[0] === "location" ? rules : [...(readers.get(keyOf(resource.urn, path)) ?? [])]);
}
