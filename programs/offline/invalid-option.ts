import { invalid, InvalidInputError } from "../../components/validation/errors";

/** The error for the value of a command-line option, such as `--cwd`. */
export function invalidOption(option: string, value: string, message: string): InvalidInputError {
  return new InvalidInputError("The command", [invalid([option], value, message)]);
}
