import { Session } from "node:inspector";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";

/** The files that this process has loaded as modules. Only the debugger lists ES modules, and only `require` JSON. */
export function loadedFiles(): string[] {
  const files = new Set(Object.keys(require.cache));
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => {
    if (url.startsWith("file:")) files.add(fileURLToPath(url));
    else if (isAbsolute(url)) files.add(url);
  });
  // It reports every script that is already there before it returns.
  session.post("Debugger.enable");
  session.disconnect();
  return [...files];
}
