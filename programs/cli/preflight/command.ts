import { Option, type Command } from "commander";
import { withProgress } from "../progress";
import { withStackOptions, type StackOptions } from "../stack-options";

const FORMATS = ["text", "json"] as const;
type Format = (typeof FORMATS)[number];

interface Reporter<Report> {
  readonly renderText: (report: Report) => string;
  readonly exitStatusOf: (report: Report) => number;
}

export function addPreflightCommand(root: Command): void {
  withStackOptions(root.command("preflight"))
    .description("Asks Azure whether a stack can be deployed: quota, sizes, rights and names. It changes nothing.")
    .option("--save-prices [file]", "instead of checking, save the region's prices for plan; this needs no sign-in")
    .addOption(new Option("--format <format>", "the format of the report").choices(FORMATS).default("text"))
    .action(async (options: StackOptions & { format: Format; savePrices?: string | true }) => {
      const { format, savePrices } = options;
      if (savePrices === undefined) {
        const checks = await import("./index.js");
        print(await withProgress((progress) => checks.preflight(options, progress)), format, checks);
      } else {
        const prices = await import("../save-prices/index.js");
        print(
          await withProgress((progress) => prices.savePrices({ ...options, savePrices }, progress)),
          format,
          prices,
        );
      }
    });
}

function print<Report>(report: Report, format: Format, { renderText, exitStatusOf }: Reporter<Report>): void {
  process.stdout.write(format === "json" ? `${JSON.stringify(report, null, 2)}\n` : renderText(report));
  process.exitCode = exitStatusOf(report);
}
