// The file that prices are saved to. Whatever goes wrong, it keeps what it had.
import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Market, SavedPrices } from "../../../components/catalog/prices";
import { regionName } from "../../../components/catalog/regions";
import { readPricesFile } from "../../../components/platform/prices-file";
import { isDirectory } from "../../../components/util/files/directories";
import { UnreadableError } from "../../../components/util/files/unreadable";
import { listed } from "../../../components/util/prose";
import { invalidOption } from "../../offline/invalid-option";
import { Unanswered } from "../preflight/results";

export const OPTION = "--save-prices";

/** Azure retires a few sizes at a time. A list that is shorter than this fraction of the last is incomplete. */
const LEAST_FRACTION = 0.8;
const TO_REPLACE = "To replace it anyway, delete it first.";

/** The prices that the file has now, if any. It refuses a file that holds anything else. */
export function readDestination(file: string, { region, currency }: Market): SavedPrices | undefined {
  const refuse = (message: string): never => {
    throw invalidOption(OPTION, file, message);
  };
  if (isDirectory(file)) refuse("Expected a file, but this is a directory.");
  if (!isDirectory(dirname(file))) refuse("There is no such directory. Create it, or correct the path.");
  if (!existsSync(file)) return undefined;
  if (!statSync(file).isFile()) refuse("Expected a regular file.");
  if (statSync(file).size === 0) return undefined;
  try {
    const old = readPricesFile(file);
    const isSame = regionName(old.region) === region && old.currency === currency;
    return isSame ? old : refuse(`This file has the prices of another region or currency. ${TO_REPLACE}`);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return refuse(`This file was left as it is. ${error.message} ${TO_REPLACE}`);
  }
}

export function assertNoPoorer(next: SavedPrices, old: SavedPrices | undefined): void {
  const count = (prices: SavedPrices["vms"] = {}): number => Object.keys(prices).length;
  const lost = [
    ...(count(next.vms) < count(old?.vms) * LEAST_FRACTION ? ["many VM sizes"] : []),
    ...(count(next.spotVms) < count(old?.spotVms) * LEAST_FRACTION ? ["many spot VM sizes"] : []),
    ...Object.keys(old?.meters ?? {}).filter((id) => next.meters?.[id] === undefined),
  ];
  if (lost.length > 0)
    throw new Unanswered(`Azure's reply lacks prices that the file has: ${listed(lost, 4)}. ${TO_REPLACE}`);
}

/** Writes beside the file and then renames, so that no reader ever sees part of it. A link stays a link. */
export function writePrices(file: string, prices: SavedPrices): void {
  const real = existsSync(file) ? realpathSync(file) : file;
  const temporary = `${real}.${randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, `${JSON.stringify(prices, null, 2)}\n`, { flag: "wx", flush: true });
    renameSync(temporary, real);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw invalidOption(OPTION, file, `This file cannot be written: ${(error as Error).message}`);
  }
}
