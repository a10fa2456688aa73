import { posix } from "node:path";
import type { Path } from "../../util/paths";
import { KEEP_LINE_BREAKS } from "../../validation/advice";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";

/** The interpreters whose argument is the name of another. */
const LAUNCHERS = ["env", "busybox"];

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
  const folded =
    "The first line holds more than an interpreter and its option, so the script would fail and drain every node. " +
    `Its lines were probably folded into one. ${KEEP_LINE_BREAKS}`;
  return errorIf(!isRunnableShebang(firstLine), path, script, folded);
}

/** Linux gives the interpreter the rest of the line as one argument, which only `env -S` splits. */
function isRunnableShebang(line: string): boolean {
  const [interpreter = "", ...words] = line.slice("#!".length).trim().split(/\s+/);
  const [first = ""] = words;
  const isLauncher = LAUNCHERS.includes(posix.basename(interpreter));
  if (words.every((word) => word.startsWith("-"))) return true;
  return words.length === 1 ? isLauncher || first.startsWith("/") : isLauncher && /^(-\w*S|--split-string)/.test(first);
}
