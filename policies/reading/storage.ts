import { BLOB_DRIVER, FILE_DRIVER, NFS_PROTOCOLS } from "../../components/catalog/csi-drivers";
import { groupBy } from "../../components/util/collections";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import { objectName, type Resource } from "../engine/resource";

export { BLOB_DRIVER, FILE_DRIVER };

export interface MountOption {
  /** The whole option: `name` or `name=value`. */
  readonly text: string;
  readonly name: string;
  readonly value?: string;
  readonly field: Field;
}

function accountNameOf({ props }: Resource): string | undefined {
  return props.at("accountName").text();
}

export function accountNamed(name: string | undefined, inventory: Inventory): Resource | undefined {
  return inventory.where(Kind.StorageAccount, accountNameOf, name)[0];
}

/** The storage account of a share, a container or a service: the one that its name comes from, or that has the name. */
export function accountOf(child: Resource, inventory: Inventory): Resource | undefined {
  const [source, another] = inventory.sourcesOf(child, "accountName", Kind.StorageAccount);
  return source && !another ? source : accountNamed(accountNameOf(child), inventory);
}

function contentsByAccount(inventory: Inventory): Map<string, Resource[]> {
  const children = inventory.all(Kind.FileShare, Kind.FileService, Kind.BlobContainer, Kind.BlobService);
  return groupBy(children, (child) => `${child.kind} ${accountOf(child, inventory)?.id ?? ""}`);
}

/** A storage account's file shares or containers, or its file or blob service. */
export function inAccount(account: Resource, kind: string, inventory: Inventory): readonly Resource[] {
  return inventory.once(contentsByAccount).get(`${kind} ${account.id}`) ?? [];
}

export function mayServeNfs({ props }: Resource): boolean {
  return !(props.at("kind").isNot("FileStorage") && props.at("enableNfsV3").isNotOn);
}

export function isProvisionedV2(account: Resource): boolean {
  return account.props.at("sku.name").matches(/V2_/i);
}

/** The CSI driver, its attributes and the mount options of a PersistentVolume or a StorageClass. */
export function driverOf({ kind, props }: Resource): { driver: Field; attributes: Field; options: Field } {
  return kind === Kind.StorageClass
    ? { driver: props.at("provisioner"), attributes: props.at("parameters"), options: props.at("mountOptions") }
    : {
        driver: props.at("spec.csi.driver"),
        attributes: props.at("spec.csi.volumeAttributes"),
        options: props.at("spec.mountOptions"),
      };
}

/** A volume attribute or StorageClass parameter. Its name is case-insensitive, as it is for Azure's CSI drivers. */
export function attribute(volume: Resource, name: string): Field {
  return attributeIn(driverOf(volume).attributes, name);
}

export function attributeIn(attributes: Field, name: string): Field {
  return attributes.members().find(({ key }) => key.toLowerCase() === name.toLowerCase()) ?? attributes.member(name);
}

/** The individual mount options of a volume. An entry of `mountOptions` may hold several, separated by commas. */
export function mountOptionsOf(volume: Resource): MountOption[] {
  return driverOf(volume)
    .options.items()
    .flatMap((field) =>
      (field.text()?.split(",") ?? []).map((option) => {
        const text = option.trim();
        const [name = "", value] = text.split("=");
        return { text, name, value, field };
      }),
    );
}

/** The last mount option with one of the names, which is the one that takes effect. */
export function mountOption(volume: Resource, ...names: string[]): MountOption | undefined {
  return mountOptionsOf(volume).findLast(({ name }) => names.includes(name));
}

export function isAzureFilesNfs(volume: Resource): boolean {
  return driverOf(volume).driver.is(FILE_DRIVER) && attribute(volume, "protocol").is("nfs");
}

export function isNfs(volume: Resource): boolean {
  return attribute(volume, "protocol").is(...NFS_PROTOCOLS) || volume.props.at("spec.nfs").isSet;
}

/** The Azure Files share that a PersistentVolume mounts, through the CSI driver or as an in-tree `nfs` volume. */
export function shareOf(volume: Resource): { account?: string; share?: string } {
  const [, fromServer] =
    /^(\w+)\.(?:privatelink\.)?file\.core\./.exec(volume.props.at("spec.nfs.server").text() ?? "") ?? [];
  if (fromServer) return { account: fromServer, share: volume.props.at("spec.nfs.path").text()?.split("/")[2] };
  if (!driverOf(volume).driver.is(FILE_DRIVER)) return {};
  const [, account, share] = volume.props.at("spec.csi.volumeHandle").text()?.split("#") ?? [];
  return {
    account: attribute(volume, "storageAccount").text(account),
    share: attribute(volume, "shareName").text(share),
  };
}

export function classNamed(name: Field, inventory: Inventory): Resource | undefined {
  return inventory.where(Kind.StorageClass, objectName, name.text())[0];
}

/** The PersistentVolume that a claim names, or else its StorageClass. */
export function volumeBehind(claim: Resource, inventory: Inventory): Resource | undefined {
  const [volume] = inventory.where(Kind.Volume, objectName, claim.props.at("spec.volumeName").text());
  return volume ?? classNamed(claim.props.at("spec.storageClassName"), inventory);
}

/** The FileShare resource that a PersistentVolume mounts. */
export function declaredShare(volume: Resource, inventory: Inventory): Resource | undefined {
  const { account, share = "" } = shareOf(volume);
  return inventory.where(Kind.FileShare, sharePath, account && `${account}/${share}`)[0];
}

function sharePath(share: Resource): string {
  return `${accountNameOf(share) ?? ""}/${share.props.at("shareName").text() ?? "?"}`;
}
