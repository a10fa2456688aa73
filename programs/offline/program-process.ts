import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Job, Message } from "./run-program";

/** The providers' SDKs take defaults from these, which would make a plan differ between machines. */
const AMBIENT_SETTINGS = /^(PULUMI_|ARM_|AZURE_(?!SLURM_)|KUBECONFIG$)/;

export interface Exit {
  readonly messages: readonly Message[];
  readonly signal: NodeJS.Signals | null;
  readonly errorOutput: string;
}

/**
 * A process that runs one program. It loads Pulumi's SDK as soon as it starts, which is slow, so a command may start it
 * before it knows the job. Until it has a job, it does not keep the command alive, and it ends with the command.
 */
export class ProgramProcess {
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;
  private readonly messages: Message[] = [];
  private errorOutput = "";
  private readonly kill = (): void => void this.child.kill();

  /** A variable that Node itself reads, such as `NODE_OPTIONS`, takes effect only if it is given here. */
  constructor(environment: Job["environment"] = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !AMBIENT_SETTINGS.test(name));
    this.child = fork(require.resolve("./child"), {
      env: { ...Object.fromEntries(inherited), ...environment },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.closed = once(this.child, "close");
    this.child.on("message", (message: Message) => this.messages.push(message));
    this.child.stderr?.on("data", (chunk: Buffer) => (this.errorOutput += chunk.toString()));
    for (const handle of this.handles()) handle?.unref();
    process.once("exit", this.kill);
  }

  async run(job: Job): Promise<Exit> {
    process.off("exit", this.kill);
    for (const handle of this.handles()) handle?.ref();
    // Sending fails only if the process has ended, and then its exit says why.
    this.child.send(job, () => undefined);
    await this.closed;
    return { messages: this.messages, signal: this.child.signalCode, errorOutput: this.errorOutput };
  }

  private handles(): ({ ref(): void; unref(): void } | null | undefined)[] {
    return [this.child, this.child.channel, this.child.stderr as Socket | null];
  }
}
