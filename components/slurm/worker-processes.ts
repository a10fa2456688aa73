import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import type { Options } from "../common/options";
import type { SlurmClusterArgs } from "./args";
import { scriptPath } from "./cluster-files";

const SSHD = "/usr/sbin/sshd -D -e -f /mnt/ssh-configs/sshd_config";

export function workerProcessesName({ name }: SlurmClusterArgs): string {
  return `${name}-worker-processes`;
}

/** The programs that supervisord runs in a worker. Soperator offers no other way to change how a worker starts. */
export function supervisordConf({ isolation: { blockSshToWorkers = true } = {} }: SlurmClusterArgs): string {
  return [
    "[supervisord]\nnodaemon=true\nlogfile=/dev/null\nlogfile_maxbytes=0\n",
    program("slurmd", scriptPath("start-worker.sh")),
    program("sshd", blockSshToWorkers ? `${SSHD} -o AllowUsers=root` : SSHD),
  ].join("\n");
}

/** The program restarts however soon it exits, logs to the container's output, and stops with its process group. */
function program(name: string, command: string): string {
  return `[program:${name}]
command=${command}
autorestart=true
startsecs=0
stopasgroup=true
redirect_stderr=true
stdout_logfile=/dev/fd/1
stdout_logfile_maxbytes=0
`;
}

export function createWorkerProcesses(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource {
  const metadata = { name: workerProcessesName(args), namespace: args.namespace };
  const data = { "supervisord.conf": supervisordConf(args) };
  return new core.ConfigMap(`${name}-worker-processes`, { metadata, data }, options);
}
