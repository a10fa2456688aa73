import assert from "node:assert/strict";
import { revealSecrets } from "../../../programs/offline/values";
import { LDAP_EXAMPLE } from "../../support/directory";
import { entry, group, groupDn, startLdap, user, userDn } from "../rig/pods/ldap";
import { stackWith } from "./lab";

const CONFIG = LDAP_EXAMPLE.replace("ldap.example.edu", "ldap");
const ACCOUNTS = { physics: { groups: ["Physics Lab"] }, teaching: { groups: ["tutors"] } };
const STUDENTS = Array.from({ length: 5000 }, (_, index) => `student${index}`);

function campus(sshPublicKey) {
  return [
    ...["grace", "Alan.T", "outsider"].map((name, index) => user(name, 20_001 + index, { sshPublicKey })),
    user("guest@partner.org", 20_004),
    user("o'brien", 20_005),
    ...STUDENTS.map((name, index) => user(name, 100_000 + index)),
    group("hpc-users", 30_000, [groupDn("Physics Lab"), groupDn("tutors")]),
    group("Physics Lab", 30_001, [userDn("grace"), userDn("Alan.T"), userDn("o'brien"), groupDn("level1")]),
    group("tutors", 30_002, [userDn("grace")]),
    group("students", 30_003, STUDENTS.map(userDn)),
    // Deeper than SSSD looks by default, and through a group without a gid.
    group("level1", [], [groupDn("level2")]),
    group("level2", 30_004, [groupDn("level3")]),
    group("level3", 30_005, [groupDn("level4")]),
    group("level4", 30_006, [userDn("guest@partner.org")]),
    group("outdated", 30_007, [userDn("grace"), userDn("deleted")]),
  ];
}

export function describeDirectory(lab) {
  describe("users from a directory, with a real SSSD and OpenLDAP", () => {
    let ldap;
    let stack;

    async function declare(config) {
      const next = await stackWith({ accounts: ACCOUNTS, sssd: { config, caCertificate: ldap.certificate } });
      await lab.cluster.client.apply(revealSecrets(next.inputs("Secret", "sssd")));
      await lab.applyAll(next, "ConfigMap");
      return next;
    }

    async function restartAs(next) {
      lab.operator.follow(next);
      await Promise.all(["controller-0", "login-0", "fixed-0"].map(lab.restart));
    }

    /** Runs a script that can call `directory_members`, in the pod of a stack's people Job. */
    function ask(from, script) {
      const { spec } = structuredClone(lab.named(from, "Job", "people"));
      const [main] = spec.template.spec.containers;
      main.command = [main.command[0], "bash", "-c", `source /opt/slurm_scripts/directory.sh; ${script}`];
      return lab.runCronJob({ metadata: { name: "ask" }, spec: { jobTemplate: { spec } } });
    }

    const options =
      "-F /dev/null -oBatchMode=yes -oLogLevel=error -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null";
    const ssh = (name, script) => lab.attempt("login-0", `ssh ${options} -i /run/key "$1@login-0" "$2"`, name, script);
    const printedFor = async (name, script) => {
      const { status, stdout, output } = await ssh(name, script);
      assert.equal(status, 0, output);
      return stdout.trim().split("\n");
    };
    const members = async () =>
      (
        await lab.admin(
          "sacctmgr -nP show associations Accounts=physics,teaching format=Account,User | grep -v '|$' | sort",
        )
      ).split("\n");
    const REMAINING = ["physics|alan.t", "physics|guest@partner.org", "teaching|grace"];

    before(async () => {
      ldap = await startLdap(lab, "BIND-PASSWORD");
      stack = await declare(CONFIG);
      await restartAs(stack);
      await lab.exec("login-0", "ssh-keygen -q -t ed25519 -N '' -f /run/key; touch /mnt/jail/etc/skel/from-the-jail");
      await ldap.change(...campus(await lab.exec("login-0", "cat /run/key.pub")));
    });
    after(async () => {
      await lab.cancelJobs();
      await lab.exec("login-0", "rm -rf /mnt/jail/{etc/skel/from-the-jail,home/{grace,alan.t}}");
      await lab.applyAll(lab.stack, "ConfigMap");
      await lab.passJob(lab.stack, "people");
      await Promise.all([restartAs(lab.stack), ldap.stop()]);
      await lab.untilNode("fixed-0", /^IDLE\+CLOUD$/);
    });

    it("signs a user in with the directory's key, and makes a private home from the jail's skeleton", async () => {
      assert.deepEqual(await printedFor("Alan.T", "id -u; stat -c '%n %U %a' $PWD; ls"), [
        "20002",
        "/home/alan.t alan.t 700",
        "from-the-jail",
      ]);
      assert.match((await ssh("grace", "cat /etc/sssd/sssd.conf")).output, /sssd.conf: Permission denied/);
    });

    it("refuses a user who has a key but is not in the allowed group", async () => {
      assert.match(await lab.exec("login-0", "sss_ssh_authorizedkeys outsider"), /^ssh-ed25519 /);
      assert.equal((await ssh("outsider", "true")).status, 255);
    });

    it("gives the members of a group its account, under which their jobs run", async () => {
      assert.match((await ssh("alan.t", "srun --partition=normal true")).output, /Invalid account/);
      assert.match(await lab.passJob(stack, "people"), /^Skipping .*brien.* of the group Physics Lab/m);
      assert.deepEqual(await members(), [...REMAINING, "physics|grace"].sort());

      const job = "echo $SLURM_JOB_ACCOUNT $(id -un) $(hostname)";
      const script = `sbatch --quiet --wait --partition=normal --mem=100 --output=result --wrap='${job}'; cat ~/result`;
      assert.deepEqual(await printedFor("alan.t", script), ["physics alan.t fixed-0"]);
      assert.match((await ssh("alan.t", "srun --account=teaching true")).output, /Invalid account/);
    });

    it("takes the account and its jobs from a user who has left the group, at the next run", async () => {
      const submit = "sbatch --parsable --account=physics --partition=normal --mem=100 --wrap='sleep 3000'";
      const [job] = await printedFor("grace", submit);
      await lab.untilJob(job, /RUNNING/);
      await ldap.change(
        entry(groupDn("Physics Lab"), { changetype: "modify", delete: "member", member: userDn("grace") }),
      );
      await lab.passCronJob(stack, "people");
      assert.deepEqual(await members(), REMAINING);
      assert.equal((await lab.show("job", job)).JobState, "CANCELLED");
      assert.match((await ssh("grace", submit)).output, /Invalid account/);
    });

    it("lists all of 5,000 members, and nobody if one of the groups is missing or cannot be read in full", async () => {
      const { output } = await ask(
        stack,
        `directory_members students | wc -l
        for other in missing outdated; do directory_members tutors $other 2>&1 || echo failed; done`,
      );
      assert.match(output, /^5000\nThe directory has no group "missing".*\nfailed\n/);
      assert.match(output, /a group cannot be read in full[^]*uid=deleted[^]*\nfailed\n$/);
      assert.doesNotMatch(output, /tutors\t/);
    });

    it("lowers a name only where the directory ignores case, and does not take a wrong schema for an empty group", async () => {
      const [main, domain] = CONFIG.split("[domain/campus]");
      const config = [
        main.replace("campus", "exact, kept, old"),
        `[domain/exact]${domain}case_sensitive = true`,
        `[domain/kept]${domain}case_sensitive = preserving\nuse_fully_qualified_names = true`,
        `[domain/old]${domain}ldap_schema = rfc2307\n`,
      ];
      const script = "directory_members 'Physics Lab'{,@kept}; directory_members tutors@old 2>&1 || echo failed";
      const { output } = await ask(await declare(config.join("\n")), script);
      assert.match(output, /^Physics Lab\tAlan\.T$/m);
      assert.match(output, /^Physics Lab@kept\talan\.t@kept$/m);
      assert.match(output, /"tutors@old" lists no members.*\nfailed\n$/);
    });

    it("says so when SSSD cannot start", async () => {
      const { succeeded, message } = await ask(await declare(`${CONFIG}not a setting\n`), "directory_members tutors");
      assert.equal(succeeded, false);
      assert.match(message, /^SSSD does not start with this sssd\.config[^]*parsing/);
    });

    it("keeps every association while the directory is down, and fails with the cause", async () => {
      await declare(CONFIG);
      await ldap.stop();
      assert.match(
        await lab.failJob(stack, "people"),
        /keep the accounts that they have\. The directory cannot be reached[^]*offline/,
      );
      assert.deepEqual(await members(), REMAINING);
    });
  });
}
