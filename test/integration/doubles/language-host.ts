// A double of Pulumi's Node language host, for engines that ship without one. It starts the SDK's real launcher.
import { LanguageRuntimeService } from "@pulumi/pulumi/proto/language_grpc_pb";
import { GetRequiredPluginsResponse, RunResponse } from "@pulumi/pulumi/proto/language_pb";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { servePlugin } from "./plugin";

/** The launcher's exit status once it has told the user what went wrong. */
const ALREADY_REPORTED = 32;
/** A program lives for seconds, so it may spend memory to collect garbage less often. */
const HEAP_FLAGS = ["--min-semi-space-size=64", "--initial-old-space-size=1500"];
const engineAddress = process.argv.at(-1);

/** As `constructConfig` in the real host: keys in their old form, and the escapes of Go's JSON encoder. */
function configVariable(entries) {
  const config = Object.fromEntries(entries.map(([key, value]) => [key.replace(":", ":config:"), value]));
  const escapes = { "<": "003c", ">": "003e", "&": "0026", "\u2028": "2028", "\u2029": "2029" };
  return Array.from(JSON.stringify(config), (character) =>
    escapes[character] ? `\\u${escapes[character]}` : character,
  ).join("");
}

servePlugin(LanguageRuntimeService, "0.0.0", {
  getRequiredPlugins: () => new GetRequiredPluginsResponse(),

  run: async (request) => {
    const info = request.getInfo();
    const { typescript = true } = info.getOptions()?.toJavaScript() ?? {};
    const flags = {
      monitor: request.getMonitorAddress(),
      engine: engineAddress,
      organization: request.getOrganization(),
      project: request.getProject(),
      stack: request.getStack(),
      pwd: request.getPwd(),
    };
    const args = [
      ...HEAP_FLAGS,
      require.resolve("@pulumi/pulumi/cmd/run", { paths: [info.getProgramDirectory()] }),
      ...Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]),
      ...(request.getDryrun() ? ["--dry-run"] : []),
      info.getEntryPoint(),
    ];
    const env = {
      ...process.env,
      PULUMI_CONFIG: configVariable(request.getConfigMap().toArray()),
      PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
      ...(typescript && { PULUMI_NODEJS_TYPESCRIPT: "true" }),
    };
    const [status] = await once(spawn(process.execPath, args, { env, stdio: "inherit" }), "exit");
    if (status === 0) return new RunResponse();
    return status === ALREADY_REPORTED
      ? new RunResponse().setBail(true)
      : new RunResponse().setError(`exit status ${status}`);
  },
});
