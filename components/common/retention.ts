// Storage accounts that outlive their stack, and are taken over by the next.
import { parseId } from "../catalog/azure-ids";
import { idErrors } from "../validation/azure-ids";
import { invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";
import { protecting, type Options, type ProtectionArgs } from "./options";
import { accountNameFor } from "./storage-account";

/** A storage account that an earlier stack left behind. Remove this once the update has gone through. */
export interface SurvivingAccount {
  /** The account's id. It must lie in the resource group. */
  accountId: string;
  /** Its shares or containers that this stack has too. The others are created. */
  names: string[];
}

/**
 * A storage account that an earlier stack retained. It is the same type as `SurvivingAccount`, the name that the
 * generated SDKs have.
 */
export type RetainedAccount = SurvivingAccount;

/** For whatever keeps data in a storage account. */
export interface RetentionArgs extends ProtectionArgs {
  /** Leave the storage accounts and what they hold in Azure when Pulumi would delete them. Default: false. */
  retainData?: boolean;
}

export interface Retention extends RetentionArgs {
  readonly adopted?: RetainedAccount;
}

/** The options of an account, or of the part of it whose id goes on with the path. */
export function retentionOptions(options: Options, retention: Retention, path = ""): Options {
  const { retainData, adopted } = retention;
  return {
    ...protecting(options, retention),
    ...(retainData && { retainOnDelete: true }),
    ...(adopted && { import: adopted.accountId + path }),
  };
}

/** The options of a share or a container, which lies in a folder such as `/fileServices/default/shares`. */
export function entryRetentionOptions(options: Options, retention: Retention, folder: string, name: string): Options {
  const adopted = retention.adopted?.names.includes(name) ? retention.adopted : undefined;
  return retentionOptions(options, { ...retention, adopted }, `${folder}/${name}`);
}

/** The account that the arguments describe. */
export interface WantedAccount {
  readonly resourceGroupName: unknown;
  /** From which its name is derived, unless that is given. */
  readonly stem: string;
  readonly accountName?: string;
  readonly names: readonly string[];
}

/** An account of another name or group than ours would be replaced, with all that it holds. */
export function adoptionErrors(adopted: RetainedAccount | undefined, wanted: WantedAccount): ValidationError[] {
  if (!adopted) return [];
  const { accountId, names } = adopted;
  const refuse = (message: string): ValidationError[] => [invalid(["accountId"], accountId, message)];
  const id = parseId(accountId, "a storage account");
  if (!id) return idErrors(["accountId"], accountId, "a storage account");
  if (wanted.names.length === 0) return refuse("This stack keeps nothing in such an account. Remove this.");
  const { resourceGroupName: group, accountName = accountNameFor(id, wanted.stem) } = wanted;
  const isElsewhere = typeof group === "string" && group.toLowerCase() !== id.resourceGroupName.toLowerCase();
  return [
    ...(isElsewhere ? refuse("The account lies in another resource group. Set resourceGroupName to that one.") : []),
    ...(id.name === accountName
      ? []
      : refuse("This stack's account has another name. Give the name and accountName that the earlier stack had.")),
    ...[...names.entries()]
      .filter(([, name]) => !wanted.names.includes(name))
      .map(([index, name]) =>
        invalid(["names", index], name, `This stack has no such entry there. ${suggest(name, wanted.names)}`),
      ),
  ];
}
