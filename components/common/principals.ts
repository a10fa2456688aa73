import * as pulumi from "@pulumi/pulumi";
import { isGuid } from "../catalog/azure-ids";
import { repeats } from "../util/collections";
import type { Path } from "../util/paths";
import { SECRET_MASK } from "../util/text";
import { countErrors, errorIf, invalid, InvalidInputError, type ValidationError } from "../validation/errors";

/** The kinds of Entra object that can be assigned a role. A managed identity is a `ServicePrincipal`. */
export enum PrincipalType {
  User = "User",
  Group = "Group",
  ServicePrincipal = "ServicePrincipal",
}

/** A user, group or service principal in Microsoft Entra ID. */
export interface Principal {
  /**
   * The object id, which is a GUID. For an application, use the id of its service principal. In a program it may be an
   * Output, such as `group.objectId`. Before changing a deployed entry from a plain id to an Output, give it a `name`
   * and run one update: Azure rejects a second, identical role assignment.
   */
  id: pulumi.Input<string>;
  /** The kind of Entra object that the id belongs to. */
  type: PrincipalType;
  /**
   * A stable name for this principal, such as `hpc-admins`, from which the Pulumi names of its role assignments are
   * derived. It is needed only when several entries of one type have an Output as their id. You can add a name to a
   * deployed entry, unless another entry of that type has an Output as its id. In that case, and to change or remove a
   * name, remove the entry in one update and add it back in the next, running Pulumi as another admin. Default: the id
   * if it is a plain value, otherwise the type.
   */
  name?: string;
}

/** A principal that is ready for `grantRoleToAll`. */
export interface ResolvedPrincipal {
  /** In lower case. */
  readonly id: pulumi.Input<string>;
  readonly type: PrincipalType;
  /** Ends the names of its role assignments. It does not depend on the list's order or on an Output. */
  readonly key: string;
  /** The key that it had if it was deployed before it was given a name. */
  readonly formerKey?: string;
}

/** The name ends up in URNs, whose parts are separated by colons. */
const NAME = /^[^:\p{Cc}]{1,120}$/u;
const MAX_PRINCIPALS = 100;
const NOT_AN_OBJECT_ID = "Expected an Entra object id: the GUID that `az ad group show` or `az ad user show` prints.";

function repeatedId(firstIndex: number): string {
  return `Entry ${firstIndex} has the same id, and Azure rejects a duplicate role assignment. Remove one.`;
}

/** Checks what is known before any Output resolves. `resolvePrincipals` checks the remaining ids. */
export function principalErrors(principals: readonly Principal[]): ValidationError[] {
  const notName = "Expected one line of at most 120 characters, without colons.";
  return [
    ...countErrors([], principals.length, MAX_PRINCIPALS, "each needs several role assignments, so use a group"),
    ...plainIdErrors(principals),
    ...principals.flatMap(({ name }, index) =>
      errorIf(name !== undefined && !NAME.test(name), [index, "name"], name, notName),
    ),
    ...repeatedKeyErrors(principals),
  ];
}

function plainIdsOf(principals: readonly Principal[]): { id: string; index: number }[] {
  return principals.flatMap(({ id }, index) => (typeof id === "string" ? [{ id, index }] : []));
}

function plainIdErrors(principals: readonly Principal[]): ValidationError[] {
  const entries = plainIdsOf(principals);
  const valid = entries.filter(({ id }) => isGuid(id));
  return [
    ...entries.flatMap(({ id, index }) => errorIf(!isGuid(id), [index, "id"], id, NOT_AN_OBJECT_ID)),
    ...repeats(valid, ({ id }) => id.toLowerCase()).map(([{ id, index }, first]) =>
      invalid([index, "id"], id, repeatedId(first.index)),
    ),
  ];
}

function repeatedKeyErrors(principals: readonly Principal[]): ValidationError[] {
  // Two entries that are keyed by their plain ids can only clash by repeating an id, which is reported there.
  const isKeyedById = ({ id, name }: Principal): boolean => name === undefined && typeof id === "string";
  const clashes = repeats([...principals.entries()], ([, principal]) => keyOf(principal)).filter(
    (pair) => !pair.every(([, principal]) => isKeyedById(principal)),
  );
  return clashes.map(([[index, principal], [firstIndex]]) => {
    const message =
      `Entry ${firstIndex} also names its role assignments after "${keyOf(principal)}". An entry whose id is an ` +
      'Output is keyed by its name, or else by its type. Set name to a unique key, such as "hpc-admins", on the ' +
      "entry that is not deployed yet.";
    return invalid([index, "name"], principal.name, message);
  });
}

function keyOf(principal: Principal): string {
  return principal.name ?? defaultKeyOf(principal);
}

function defaultKeyOf({ id, type }: Principal): string {
  return (typeof id === "string" ? id : type).toLowerCase();
}

/**
 * Keys a list that has passed `principalErrors`. An id that is an Output is checked when it resolves: if it is invalid,
 * it fails with an `InvalidInputError` about `subject`, at `path`, before a role is assigned to it.
 */
export function resolvePrincipals(subject: string, path: Path, principals: readonly Principal[]): ResolvedPrincipal[] {
  const indexById = new Map(plainIdsOf(principals).map(({ id, index }) => [id.toLowerCase(), index]));
  const checkOnceResolved = (input: pulumi.Output<string>, index: number): pulumi.Output<string> =>
    input.apply(async (value: unknown) => {
      const id = typeof value === "string" ? value.trim().toLowerCase() : "";
      const firstIndex = indexById.get(id);
      if (isGuid(id) && firstIndex === undefined) {
        indexById.set(id, index);
        return id;
      }
      const shown = (await pulumi.isSecret(input)) ? SECRET_MASK : value;
      const message = firstIndex === undefined ? NOT_AN_OBJECT_ID : repeatedId(firstIndex);
      throw new InvalidInputError(subject, [invalid([...path, index, "id"], shown, message)]);
    });

  return principals.map((principal, index) => {
    const { id, type } = principal;
    return {
      id: typeof id === "string" ? id.toLowerCase() : checkOnceResolved(pulumi.output(id), index),
      type,
      key: keyOf(principal),
      formerKey: formerKeyOf(principal, principals.toSpliced(index, 1)),
    };
  });
}

/**
 * Pulumi rejects an alias that another resource also claims. The key that an Output id had while it was plain cannot
 * be an alias at all, because the SDK fails on an alias that is unknown in a preview.
 */
function formerKeyOf(principal: Principal, others: readonly Principal[]): string | undefined {
  const key = defaultKeyOf(principal);
  const isClaimed = others.some((other) => keyOf(other) === key || defaultKeyOf(other) === key);
  return key === keyOf(principal) || isClaimed ? undefined : key;
}
