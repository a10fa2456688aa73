import type { Path } from "../../components/util/paths";

/** A path as `pulumi config set --path` takes it, such as `admins[0].id` or `tags["a.b"]`. */
export function configPath(path: Path): string {
  const steps = path.map((step, position) => {
    if (typeof step === "number" || !/^[a-z][\w-]*$/i.test(step)) return `[${JSON.stringify(step)}]`;
    return position === 0 ? step : `.${step}`;
  });
  return steps.join("");
}
