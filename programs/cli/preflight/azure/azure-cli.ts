import { AzureCliCredential } from "@azure/identity";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { isGuid } from "../../../../components/catalog/azure-ids";
import { textAt } from "../../../offline/values";
import { sh } from "../commands";
import { isSame } from "../ids";
import { Unanswered } from "../results";
import { cloudNamed, type Endpoints } from "./endpoints";
import { messageOf } from "./reader";
import type { Account } from "./sign-in";

const TIME_LIMIT_MS = 20_000;
const LOG_IN = "az login";

/** The Azure CLI's account for a subscription, or its default one. Its cloud must be the configured one, if any. */
export async function azureCliAccount(subscription: string | undefined, configured?: Endpoints): Promise<Account> {
  const account = await showAccount(subscription);
  const subscriptionId = textAt(account, "id") ?? "";
  const cloudName = textAt(account, "environmentName") ?? "";
  if (!isGuid(subscriptionId)) throw new Unanswered("The Azure CLI names no subscription.", [LOG_IN]);
  if (configured && !isSame(configured.cliName, cloudName)) {
    const message = `The stack is for the cloud ${configured.cliName}, but the Azure CLI uses ${cloudName}.`;
    throw new Unanswered(message, [sh`az cloud set --name ${configured.cliName}`, LOG_IN]);
  }
  const endpoints = configured ?? cloudNamed(cloudName);
  if (!endpoints)
    throw new Unanswered(`The Azure CLI uses the cloud ${cloudName}. Set azure-native:metadataHost for it.`);
  const credential = new AzureCliCredential({ subscription: subscriptionId, processTimeoutInMs: TIME_LIMIT_MS });
  return { subscriptionId, endpoints, credential, fix: [LOG_IN] };
}

async function showAccount(subscription: string | undefined): Promise<unknown> {
  const args = ["account", "show", "--output", "json", ...(subscription ? ["--subscription", subscription] : [])];
  try {
    // On Windows `az` is a batch file. The one argument from outside has been checked to be a GUID.
    const options = { timeout: TIME_LIMIT_MS, shell: process.platform === "win32" };
    return JSON.parse((await promisify(execFile)("az", args, options)).stdout);
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    const cause =
      code === "ENOENT"
        ? "The Azure CLI is not on the PATH. Install it, or set the ARM_ variables of a service principal."
        : `The Azure CLI did not name its account: ${messageOf(stderr?.trim() ? stderr : error)}`;
    throw new Unanswered(cause, [LOG_IN]);
  }
}
