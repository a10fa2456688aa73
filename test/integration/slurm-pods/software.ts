import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../rig/environment";
import { succeed } from "../rig/processes";
import { stackWith } from "./lab";

const FOLDER = "/shared/software-test";
/** The rig has no network, so the repositories are folders on a share. */
const suite = (name) => `Types: deb\nURIs: file:${FOLDER}\nSuites: ${name}/\nTrusted: yes\n`;

/** publish SUITE NAME VERSION POSTINST adds a package to the folder's flat repository of that suite. */
const PUBLISH = `
  cd ${FOLDER}; package=$(mktemp --directory); chmod 755 $package; mkdir --parents $1 $package/DEBIAN
  printf '%s\\n' "Package: $2" "Version: $3" "Architecture: all" "Maintainer: Test" "Description: Test" >$package/DEBIAN/control
  printf '#!/bin/sh\\n%s\\n' "$4" >$package/DEBIAN/postinst; chmod 755 $package/DEBIAN/postinst
  file=$1/$2_$3.deb; dpkg-deb --build $package $file
  { cat $package/DEBIAN/control; echo "Filename: $file"; echo "Size: $(stat -c %s $file)"
    echo "SHA256: $(sha256sum <$file | cut -c-64)"; echo; } >>$1/Packages`;

const SETUP = `#!/bin/bash
set -e
echo ran >>${FOLDER}/runs
getent hosts controller
chown ada ${FOLDER}/runs
apt-get install enroot || true
mkdir -p /opt/modulefiles/apptainer
echo 'prepend_path("PATH", "${FOLDER}/apptainer/bin")' >/opt/modulefiles/apptainer/1.4.lua
`;

export function describeSoftware(lab) {
  describe("declared software", () => {
    const software = {
      packages: ["lmod", "netpipe-openmpi", "service", "slow"],
      aptSources: [`Types: deb\nURIs: file:${FOLDER}/apt\nSuites: ./\nTrusted: yes\n`, suite("site")].join("\n"),
      // As an editor on Windows saves it.
      setup: `\uFEFF${SETUP.replaceAll("\n", "\r\n")}`,
    };
    const declare = async (changes = {}) => {
      const stack = await stackWith({ software: { ...software, ...changes } });
      await lab.applyAll(stack, "ConfigMap");
      return stack;
    };
    const install = async (changes?) => lab.passJob(await declare(changes), "software");
    const failure = async (changes) => lab.failJob(await declare(changes), "software");
    const asRoot = (script, ...args) =>
      lab.exec("login-0", 'chroot /mnt/jail bash -ec "$1" bash "${@:2}"', script, ...args);
    /** Runs a script in the login shell of an ordinary user. */
    const asUser = (script) => lab.exec("login-0", 'chroot /mnt/jail su --login ada --command "$1"', script);
    const versionOf = (name) =>
      asRoot('dpkg-query --show --showformat="\\${Version} \\${db:Status-Status}" "$1"', name);
    const onShare = (path) => join(lab.share("shared"), "software-test", path);
    const runs = () => readFileSync(onShare("runs"), "utf8");
    const podIds = async () =>
      (
        await lab.kubectl(
          "get",
          "pods",
          "controller-0",
          "login-0",
          "fixed-0",
          "gpu-0",
          "--output=jsonpath={.items[*].status.containerStatuses[*].containerID}",
        )
      ).stdout;
    const PLACEHOLDER = "/usr/lib/x86_64-linux-gnu/libcuda.so.570.1";
    const PARTITION = "--partition=pair --mem=500 --time=3";
    let podsBefore, firstLog;

    before(async () => {
      await succeed("cp", ["--archive", join(TOOLS, "jail-software"), onShare("")]);
      for (const row of [
        ["site", "service", "1", `/usr/sbin/policy-rc.d service start || touch ${FOLDER}/denied; ldconfig`],
        ["site", "slow", "1", `touch ${FOLDER}/began; while [ ! -e ${FOLDER}/go ]; do sleep 0.1; done`],
        ["site", "enroot", "1", ""],
        [
          "site-security",
          "service",
          "2",
          `while [ ! -e ${FOLDER}/finish ]; do touch ${FOLDER}/patching; sleep 0.1; done`,
        ],
        ["site-security", "slurm-client", "99", ""],
      ])
        await asRoot(PUBLISH, ...row);
      // What a GPU worker leaves in the jail. Debian's own repositories are out of reach, and stay listed.
      await asRoot(`echo "soperator gpu placeholder" >$1; ln --symbolic $1 \${1%.570.1}.1`, PLACEHOLDER);
      await asRoot("echo 'Acquire::Retries 0;' >/etc/apt/apt.conf.d/no-retries");
      await lab.admin("scontrol create PartitionName=pair Nodes=fixed-0,gpu-0");
      await succeed("touch", [onShare("go")]);
      podsBefore = await podIds();
      firstLog = await install();
    });

    after(async () => {
      await lab.cancelJobs();
      await lab.admin("scontrol delete PartitionName=pair");
      await asRoot(
        "dpkg --purge lmod service slow; rm -r ${1%.570.1}.* /etc/apt/{sources.list.d/*,apt.conf.d/no-retries} $2",
        PLACEHOLDER,
        FOLDER,
      );
    });

    it("is installed beside running pods, with the shares, the users and DNS, and starts no service", async () => {
      assert.equal(runs(), "ran\n", firstLog);
      assert.equal(await podIds(), podsBefore);
      assert.ok(existsSync(onShare("denied")));
    });

    it("keeps a setup script from installing what the nodes bring", async () => {
      assert.match(firstLog, /^It would change enroot\. Each node brings its own/m);
      await assert.rejects(versionOf("enroot"), /no packages found/);
    });

    it("keeps the driver's libraries in the linker's cache", async () => {
      assert.match(await asRoot("ldconfig --print-cache"), /\slibcuda\.so\.1 /);
    });

    it("lets an ordinary user load a module, at login and in a batch job", async () => {
      assert.match(await asUser("module load apptainer && apptainer --version"), /^apptainer version 1\.4/);
      const job = "#!/bin/bash\\nmodule load apptainer\\nmodule --terse --redirect list";
      const sbatch = `sbatch ${PARTITION} --quiet --output=modules`;
      await asUser(`printf '${job}' | ${sbatch}`);
      await lab.untilPasses("login-0", "grep --line-regexp apptainer/1.4 /mnt/jail/home/ada/modules");
    });

    it("runs an MPI program on two nodes under srun", async () => {
      // The stand-in workers' names lead only to slurmd's port, and the rig has no InfiniBand.
      const variables = "SLURM_PMIX_DIRECT_CONN=false OMPI_MCA_pml=ob1 OMPI_MCA_btl=tcp,self";
      const run = () =>
        asUser(`${variables} srun --mpi=pmix --nodes=2 --ntasks=2 ${PARTITION} NPopenmpi -i -u 64 -n 1 2>&1`);
      // The rig's Open MPI 5 now and then crashes in MPI_Init: https://github.com/open-mpi/ompi/issues/12495
      const againIfThatCrash = (error) =>
        /recv_frag_callback_match[^]*ompi_mpi_init/.test(error.message) ? run() : Promise.reject(error);
      const said = await run().catch(againIfThatCrash).catch(againIfThatCrash);
      assert.deepEqual(said.match(/^\d: \S+-0$/gm).sort(), ["0: fixed-0", "1: gpu-0"]);
      assert.match(said, /Integrity check passed/);
    });

    it("runs an Apptainer container in a job", async () => {
      // A folder as the image, since the rig's nodes have no /dev/fuse to mount a SIF file with.
      await succeed("mkdir", [onShare("image")]);
      await succeed("tar", ["--extract", "--file", join(TOOLS, "rig/busybox.tar"), "--directory", onShare("image")]);
      const inside = "sh -c 'id -u; ls /bin/busybox; ls /usr/bin/dpkg 2>/dev/null; true'";
      const said = await asUser(`module load apptainer; srun ${PARTITION} apptainer exec ${FOLDER}/image ${inside}`);
      assert.equal(said, "2000\n/bin/busybox");
    });

    it("is not installed twice", async () => {
      assert.equal((await install()).trim(), "The jail has this software already.");
      assert.equal(runs(), "ran\n");
    });

    it("comes back in a jail that has lost it, even if that installation is interrupted", async () => {
      await asRoot(`dpkg --purge slow; rm -r /var/lib/azure-slurm/software ${FOLDER}/{go,began}`);
      await lab.kubectl("delete", "job", "software");
      await lab.cluster.client.apply(lab.named(await declare(), "Job", "software"));
      await lab.until("dpkg to configure the package", () => existsSync(onShare("began")));
      await lab.kubectl("delete", "pod", "--selector=job-name=software", "--grace-period=1");
      assert.equal(await versionOf("slow"), "1 half-configured");

      await succeed("touch", [onShare("go")]);
      assert.match(await install(), /^Finishing an earlier installation\./m);
      assert.deepEqual([await versionOf("slow"), runs()], ["1 installed", "ran\nran\n"]);
    });

    it("names a package that does not exist, and the repositories that were out of reach", async () => {
      const message = await failure({ packages: ["lmod", "servic."] });
      assert.match(message, /^Installing software\.packages failed with status 100\./);
      assert.match(message, /could not be read:\nW: Failed to fetch http:\/\/deb\.debian\.org/);
      assert.match(message, /E: Unable to locate package servic\./);
    });

    it("reports the last words of a setup script that fails, which can mount nothing", async () => {
      assert.match(
        await failure({ setup: "#!/bin/sh\nsleep 600 &\nmount --types tmpfs none /mnt" }),
        /^Running software\.setup failed with status 32\. Its output ends with:\nmount: \/mnt: permission denied/,
      );
    });

    it("is patched only while no job runs, and lets none start meanwhile", async () => {
      const patched = { patchLevel: 1, aptSources: suite("site-security") };
      const running = await lab.occupy("normal");
      await lab.untilJob(running, /RUNNING/);
      const paused = await lab.occupy("gpu");
      await lab.untilJob(paused, /RUNNING/);
      await lab.pause(paused);
      const both = `(${running} ${paused}|${paused} ${running})`;
      assert.match(
        await failure(patched),
        new RegExp(`^Patching the jail was stopped\\. It would replace or remove service, .* jobs: ${both}\\. `),
      );
      assert.equal(await versionOf("service"), "1 installed");

      await lab.cancelJobs();
      const patching = install(patched);
      await lab.until("the upgrade to begin", () => existsSync(onShare("patching")));
      const waiting = await lab.occupy("normal");
      await lab.untilShown("job", waiting, "Reason", /^ReqNodeNotAvail/);
      await succeed("touch", [onShare("finish")]);
      await patching;
      await lab.untilJob(waiting, /RUNNING/);
      assert.equal(await versionOf("service"), "2 installed");
      assert.match(await versionOf("slurm-client"), /^24\./);
    });
  });
}
