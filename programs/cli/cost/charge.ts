// What a resource is billed for, before any price is looked up.
import type { PricedVm } from "../../../components/catalog/prices";
import type { Comparable } from "../../offline/changes/compare";

export type Category = "pool" | "share" | "database" | "service";

/** A resource of the plan or of its baseline. */
export type Billed = Comparable;

/** One VM, or a number of units of a meter in `METERS`. */
export type Part = PricedVm | { readonly meter: string; readonly units: number };

/** The number of instances while the cluster is idle, and at full scale. */
export interface Quantity {
  readonly idle: number;
  readonly full: number;
}

/** A charge that accrues for as long as a resource exists, whatever its use. */
export interface Charge {
  readonly category: Category;
  readonly name: string;
  readonly description: string;
  readonly quantity: Quantity;
  /** What one instance consists of, with the main part first. */
  readonly parts: readonly Part[];
  /** Set if AKS creates one for all the resources that need it, such as a load balancer, so that it counts once. */
  readonly isShared?: true;
}

/** A charge that is billed by use or lies outside the plan. `usage` completes the sentence "It leaves out ...". */
export interface Usage {
  readonly usage: string;
}

/** A charge that cannot be worked out. */
export interface Unknown extends Pick<Charge, "category" | "name"> {
  readonly reason: string;
}

export type Billing = (resource: Billed, plan: readonly Billed[]) => (Charge | Usage | Unknown)[];

/** A `Billing` throws this, with the reason for users, if it cannot tell what its resource costs. */
export class UnpricedError extends Error {}

export const FREE: Billing = () => [];

export const NO_PRICE: Billing = () => {
  throw new UnpricedError("No price is known for this type of resource.");
};

export function byUsage(usage: string): Billing {
  return () => [{ usage }];
}

export function always(count: number): Quantity {
  return { idle: count, full: count };
}

/** The charge for one instance of a fixed service. The report adds up the charges that have the same name. */
export function service(name: string, meter: string, description = ""): Charge {
  return { category: "service", name, description, quantity: always(1), parts: [{ meter, units: 1 }] };
}

/** Turns an `UnpricedError` into an unknown charge, so that the resource's other charges are still counted. */
export function orUnknown(category: Category, name: string, charge: () => Charge): Charge | Unknown {
  try {
    return charge();
  } catch (error) {
    if (!(error instanceof UnpricedError)) throw error;
    return { category, name, reason: error.message };
  }
}
