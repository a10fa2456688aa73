import { posix } from "node:path";
import type { Path } from "../../util/paths";
import { KEEP_LINE_BREAKS } from "../../validation/advice";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";

/** The interpreters whose argument is the name of another. */
const LAUNCHERS = ["env", "busybox"];
const SHELLS = ["sh", "bash", "dash", "ksh", "zsh"];

/** Checks a prolog or an epilog. Slurm drains the node on which one fails. */
export function scriptErrors(path: Path, script: string | undefined): ValidationError[] {
  if (script === undefined) return [];
  const refuse = (message: string): ValidationError[] => [invalid(path, script, message)];
  const [firstLine = ""] = script.split("\n");
  if (!/^#! *\/./.test(firstLine)) {
    return refuse(`Expected the text of a script, with a first line such as "#!/bin/bash". ${KEEP_LINE_BREAKS}`);
  }
  if (firstLine.includes("\r")) {
    return refuse("This script has Windows line endings (CRLF), so it cannot start. Save it with Unix line endings.");
  }
  if (firstLine.includes("\\n")) {
    return refuse(`The first line has a backslash and an n where a line break was meant. ${KEEP_LINE_BREAKS}`);
  }
  const folded =
    "The first line holds more than an interpreter and its option, so the script would fail and drain every node. " +
    `Its lines may have been folded into one. ${KEEP_LINE_BREAKS} Put further options on a \`set\` line.`;
  return errorIf(!isRunnableShebang(firstLine), path, script, folded);
}

/** Linux passes the rest of the line as one argument, which `env -S` and Perl split, but no shell does. */
function isRunnableShebang(line: string): boolean {
  const [interpreter = "", first, ...others] = line.slice("#!".length).trim().split(/\s+/);
  if (first === undefined) return true;
  const program = posix.basename(interpreter);
  if (LAUNCHERS.includes(program)) return others.length === 0 || /^(-\w*S|--split-string)/.test(first);
  if (others.length === 0) return first.startsWith("-") || first.startsWith("/");
  return !SHELLS.includes(program) && [first, ...others].every((word) => word.startsWith("-"));
}
