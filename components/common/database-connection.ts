import type { SecretKeyRef } from "./kubernetes";

/** A MySQL or MariaDB server, and a user with privileges on Slurm's accounting database. */
export interface DatabaseConnection {
  /** The database server's host name. */
  host: string;
  /** The database server's port, such as 3306. */
  port: number;
  /** The database user's name. */
  user: string;
  /** The Secret key that holds the user's password. The password must not contain `#`, `&` or `<`. */
  password: SecretKeyRef;
  /** Any string that changes when the password does, so that the clients restart. Default: none. */
  passwordVersion?: string;
  /**
   * The name of a Secret whose key `ca.crt` holds the CA bundle for the server's certificate. Setting it makes the
   * clients use TLS.
   * Default: none.
   */
  caSecretName?: string;
}
