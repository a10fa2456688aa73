import { isHostName } from "../catalog/names";
import { errorIf, rangeErrors, type ValidationError } from "./errors";

/** Checks how to reach a MySQL or MariaDB server. An Output, whether whole or in one field, is skipped. */
export function connectionErrors(connection: object): ValidationError[] {
  const { host, port, user } = connection as Record<string, unknown>;
  const notHost = "Expected a host name or an IPv4 address, without a port.";
  return [
    ...errorIf(typeof host === "string" && !isHostName(host), ["host"], host, notHost),
    ...(typeof port === "number" ? rangeErrors(["port"], port, { min: 1, max: 65_535 }, "as the port") : []),
    ...(typeof user === "string" ? databaseUserErrors(user) : []),
  ];
}

/** The name is written, unquoted, into slurmdbd.conf and into ClickHouse's XML. */
export function databaseUserErrors(user: string): ValidationError[] {
  return errorIf(
    !/^[\w.@-]{1,80}$/.test(user),
    ["user"],
    user,
    "Expected up to 80 letters, digits and any of _ . @ -.",
  );
}
