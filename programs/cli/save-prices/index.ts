// `preflight --save-prices`. It reads the stack's config and does not plan it, because a stack whose `pricesFile` does
// not exist yet cannot be planned.
import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { TABLE_CURRENCY, type Market } from "../../../components/catalog/prices";
import { METERS } from "../../../components/catalog/prices/meters";
import { regionName } from "../../../components/catalog/regions";
import { currencyErrors, PRICES_FILE, readPricesFile } from "../../../components/platform/prices-file";
import { own } from "../../../components/util/collections";
import { portableRelative } from "../../../components/util/files/directories";
import { UnreadableError } from "../../../components/util/files/unreadable";
import { counted, listed } from "../../../components/util/prose";
import { printable } from "../../../components/util/text";
import { throwIfInvalid } from "../../../components/validation/errors";
import { invalidOption } from "../../offline/invalid-option";
import { isSecureValue } from "../../offline/secure-values";
import type { Properties } from "../../offline/values";
import { PROVIDER_LOCATION } from "../../platform/project-layout";
import { regionsOf } from "../cost/prices";
import { planStack } from "../plan-stack";
import { Unanswered } from "../preflight/results";
import type { Progress } from "../progress";
import { ExitStatus, FORMAT_VERSION, shownPath } from "../report";
import { readConfig } from "../stack-config";
import type { StackOptions } from "../stack-options";
import { chooseOwnTarget, type Target } from "../target";
import { assertNoPoorer, OPTION, readDestination, writePrices } from "./destination";
import { downloadPrices } from "./download";

export interface SavePricesOptions extends StackOptions {
  /** True if no file was named. */
  savePrices: string | true;
}

/** What `--format json` prints. */
export interface SavePricesReport {
  formatVersion: typeof FORMAT_VERSION;
  file: string;
  region: string;
  currency: string;
  /** Absent if the file was left as it was, for the reason in `problem`. */
  saved?: { vmSizes: number; meters: number; missingMeters: string[] };
  problem?: string;
  /** The value of `pricesFile` with which the stack would use the file, unless it does already. */
  pricesFile?: string;
}

const ENDPOINT_VARIABLE = "AZURE_SLURM_PRICES_ENDPOINT";
const ENDPOINT = "https://prices.azure.com";
const DEADLINE_MS = 10 * 60_000;

export async function savePrices(options: SavePricesOptions, progress: Progress): Promise<SavePricesReport> {
  const directory = resolve(options.cwd);
  const target = chooseOwnTarget(directory, options);
  const api = { endpoint: endpoint(), deadline: AbortSignal.timeout(DEADLINE_MS) };
  const config = readConfig(target.project, target.file, target.content);
  const region = await regionOf(target, config);
  const besideStack = (name: string): string => resolve(dirname(target.file), name);
  const configured = plainText(config, PRICES_FILE);
  const file =
    options.savePrices === true
      ? besideStack(configured ?? `prices.${region}.json`)
      : resolve(directory, options.savePrices);
  const currency = plainText(config, "currency") ?? currencyOfFile(file) ?? TABLE_CURRENCY;
  throwIfInvalid(target.file, currencyErrors(currency));
  const market: Market = { region, currency };
  const old = readDestination(file, market);

  const report = { formatVersion: FORMAT_VERSION, file: shownPath(file, directory), region, currency } as const;
  try {
    const prices = await downloadPrices(api, market, progress);
    assertNoPoorer(prices, old);
    writePrices(file, prices);
    const missingMeters = [...METERS.keys()].filter((id) => own(prices.meters, id) === undefined);
    const isUsed = configured !== undefined && besideStack(configured) === file;
    return {
      ...report,
      saved: { vmSizes: Object.keys(prices.vms).length, meters: METERS.size - missingMeters.length, missingMeters },
      pricesFile: isUsed ? undefined : portableRelative(dirname(target.file), file),
    };
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    return { ...report, problem: error.message };
  }
}

export function exitStatusOf({ saved }: SavePricesReport): ExitStatus {
  return saved ? ExitStatus.Fine : ExitStatus.Blocked;
}

export function renderText({ file, region, currency, saved, problem = "", pricesFile }: SavePricesReport): string {
  if (!saved) return `${printable(`No prices were saved, and ${file} was not touched. ${problem}`)}\n`;
  const { vmSizes, meters, missingMeters } = saved;
  const lines = [
    `Saved the ${currency} prices of ${counted(vmSizes, "VM size")} and ${counted(meters, "other meter")} in ${region} to ${file}.`,
    missingMeters.length > 0 && `Azure lists no price there for ${listed(missingMeters, 4)}.`,
    pricesFile !== undefined && `To use them, set ${PRICES_FILE} to ${JSON.stringify(pricesFile)} in the stack file.`,
  ];
  return lines.flatMap((line) => (line ? `${printable(line)}\n` : [])).join("");
}

function endpoint(): string {
  const url = process.env[ENDPOINT_VARIABLE] ?? "";
  if (url === "") return ENDPOINT;
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return url;
  throw invalidOption(ENDPOINT_VARIABLE, url, "Expected an http:// or https:// URL.");
}

/** A program of a team's own may name its region only in its code. */
async function regionOf(target: Target, config: Properties): Promise<string> {
  const configured = plainText(config, "location") ?? plainText(config, PROVIDER_LOCATION);
  const region = configured === undefined ? regionsOf(await planStack(target))[0] : regionName(configured);
  if (region !== undefined && /^[a-z\d]+$/.test(region)) return region;
  throw invalidOption(OPTION, target.file, "This stack names no Azure region. Set its location, such as westus3.");
}

function plainText(config: Properties, key: string): string | undefined {
  const value = own(config, key) ?? undefined;
  if (value === undefined || typeof value === "string") return value?.trim();
  const problem = isSecureValue(value) ? "is encrypted, and so cannot be read" : "is not a string";
  throw invalidOption(OPTION, key, `This key of the stack file ${problem}.`);
}

/** A stack without `currency` takes that of its prices file, so saving again must keep it. */
function currencyOfFile(file: string): string | undefined {
  try {
    return existsSync(file) && statSync(file).isFile() ? readPricesFile(file).currency : undefined;
  } catch (error) {
    if (error instanceof UnreadableError) return undefined;
    throw error;
  }
}
