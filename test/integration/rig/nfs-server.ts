import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../support/files";
import { vmPath } from "./qemu";

/**
 * Starts nfs-ganesha on the machine, with an empty folder behind each export path. Like an Azure Files share, each is
 * writable by all, trusts root, and is served only over NFS 4.1.
 */
export async function startNfsServer(machine, exportPaths) {
  const home = temporaryFolder();
  const folderOf = (exportPath) => join(home, "exports", exportPath);
  const libraries = vmPath("ganesha/usr/lib/x86_64-linux-gnu");
  for (const exportPath of exportPaths) {
    mkdirSync(folderOf(exportPath), { recursive: true });
    chmodSync(folderOf(exportPath), 0o777);
  }
  const exports = exportPaths.map(
    (exportPath, index) => `EXPORT {
  Export_Id = ${index + 1}; Path = "${folderOf(exportPath)}"; Pseudo = "${exportPath}";
  Access_Type = RW; Squash = No_Root_Squash; SecType = sys; Protocols = 4;
  FSAL { Name = VFS; }
}`,
  );
  // UseGetpwnam avoids libnfsidmap, whose plugins must be installed. The other protocols would need rpcbind.
  machine.write(
    "/etc/ganesha.conf",
    `NFS_CORE_PARAM {
  Protocols = 4; Bind_Addr = 127.0.0.1; Enable_UDP = false; Enable_RQUOTA = false; Enable_NLM = false;
  Plugins_Dir = "${libraries}/ganesha"; Allow_Set_Io_Flusher_Fail = true;
}
NFSv4 {
  Minor_Versions = 1; Graceless = true; RecoveryRoot = "${home}";
  Only_Numeric_Owners = true; UseGetpwnam = true;
}
NFS_KRB5 { Active_krb5 = false; }
${exports.join("\n")}
`,
  );
  // It is of another Debian release than the machine may be, so it runs on that release's loader and libraries.
  const server = await machine.daemon(
    join(libraries, "ld-linux-x86-64.so.2"),
    [
      ...[
        "--library-path",
        `${libraries}:${vmPath("ganesha/usr/lib/ganesha")}`,
        vmPath("ganesha/usr/bin/ganesha.nfsd"),
      ],
      ...["-F", "-x", "-f", "/etc/ganesha.conf", "-L", "STDERR", "-p", join(home, "pid")],
    ],
    ": </dev/tcp/127.0.0.1/2049",
  );
  return { ...server, folderOf };
}
