import { resolve } from "node:path";
import { withSource } from "../failure";
import type { Progress } from "../progress";
import { shownPath } from "../report";
import type { StackOptions } from "../stack-options";
import { chooseOwnTarget } from "../target";
import { ProviderSettings } from "./azure/provider-settings";
import { signIn } from "./azure/sign-in";
import { runChecks } from "./checks";
import { planNeeds } from "./needs";
import { reportOf, type PreflightReport } from "./report";
import { notChecked, Unanswered } from "./results";

export { exitStatusOf } from "./report";
export { renderText } from "./text";

/** Plans a stack, and compares what it needs with what its subscription offers. */
export async function preflight(options: StackOptions, progress: Progress): Promise<PreflightReport> {
  const directory = resolve(options.cwd);
  const target = chooseOwnTarget(directory, options);
  const source = { stackFile: target.hasFile ? shownPath(target.file, directory) : null, policyConfig: null };

  return withSource(source, async () => {
    progress("Signing in to Azure");
    const session = await signIn(ProviderSettings.of(target, process.env)).catch(Unanswered.keep);
    // A mistake in the stack file is reported even to someone who cannot sign in.
    progress("Planning the stack");
    const needs = await planNeeds(target, session instanceof Unanswered ? undefined : session.subscriptionId);
    if (session instanceof Unanswered) {
      const checks = [{ check: "sign-in" as const, ...notChecked("Azure", session) }];
      return needs.mask(reportOf({ stack: target.stack, source, checks }));
    }
    const checks = await runChecks(needs, session, progress);
    const { subscriptionId, caller } = session;
    const account = { subscriptionId, objectId: caller.objectId, type: caller.type, name: caller.name };
    return needs.mask(reportOf({ stack: target.stack, source, account, checks }));
  });
}
