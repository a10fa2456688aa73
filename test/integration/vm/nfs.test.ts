import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderFstab, renderMountScript, ShareKind } from "../../../components";
import { NFS_PROTOCOL_OPTIONS } from "../../../components/catalog/azure-files";
import { SHARE_KINDS } from "../../../components/storage/kinds";
import { overrideOptions } from "../../../components/storage/mount";
import { shareOptionErrors } from "../../../components/storage/mount-options";
import { recordPlatform } from "../../support/record";
import { LARGE } from "../../support/stacks";
import { startMachine } from "../rig/machine";
import { parseMounts, runNfsClient } from "../rig/nfs-client";
import { startNfsServer } from "../rig/nfs-server";

const NAS = "nas.example.org";
const FILES_PATHS = ["/home", "/sched", "/shared", "/shared/old lab"];
/** `vers=4,minorversion=1` and `actimeo=30` as the kernel reports them. It leaves out acdirmin, whose default is 30. */
const NEGOTIATED = [
  "vers=4.1",
  "sec=sys",
  "proto=tcp",
  "hard",
  "nconnect=4",
  "rsize=1048576",
  "wsize=1048576",
  "noresvport",
  "acregmin=30",
  "acregmax=30",
  "acdirmax=30",
  "local_lock=none",
];

const optionErrors = (option, kind) => shareOptionErrors([], option, SHARE_KINDS[kind].mount.options);
const hostOf = ({ source }) => source.split(":")[0];
const exportOf = ({ source }) => source.split(":")[1];
const targets = ({ mounts }) => mounts.map(({ target }) => target);
const mountAt = (mounts, path) => mounts.find(({ target }) => target === path);

function assertSucceeded({ status, output }) {
  assert.equal(status, 0, output);
}

function assertFilesShares({ mounts }, fstab) {
  for (const path of FILES_PATHS) {
    const { source, options } = mountAt(mounts, path);
    assert.equal(source, mountAt(parseMounts(fstab), path).source);
    const missing = NEGOTIATED.filter((option) => !options.includes(option));
    assert.deepEqual(missing, [], `${path} has ${options}`);
    assert.equal(options[0], path === "/shared/old lab" ? "ro" : "rw");
  }
}

describe("our fstab, on Linux's NFS client", () => {
  const shares = {
    ...LARGE.shares,
    // The server does not export it, and its line is the first.
    absent: {},
    legacy: { kind: "ExistingNfs", server: NAS, export: "/exports/old lab" },
  };
  const USABLE_OPTIONS = [
    "noatime",
    "nodiratime",
    "nodev",
    "nosuid",
    "noexec",
    "noac",
    "nocto",
    "sync",
    "nordirplus",
    "nolock",
    "timeo=1",
    "retrans=0",
    "port=2049",
    "lookupcache=pos",
    "local_lock=flock",
    "acregmin=0",
    "rsize=4096",
  ];
  const UNUSABLE_OPTIONS = [
    [ShareKind.Files, "dir_mode=0777"],
    [ShareKind.Files, "timeo=0"],
    [ShareKind.Files, "port=65536"],
    [ShareKind.Files, "mountport=2049"],
    [ShareKind.ExistingNfs, "minorversion=3"],
  ] as const;
  let machine, server, fstab, steps;
  const onServer = (path, name = "") => join(server.folderOf(exportOf(mountAt(parseMounts(fstab), path))), name);

  before(async () => {
    ({ fstab } = (await recordPlatform({ ...LARGE, shares })).outputs);
    const lines = parseMounts(fstab);
    machine = await startMachine();
    server = await startNfsServer(machine, lines.filter(({ target }) => target !== "/absent").map(exportOf));
    writeFileSync(onServer("/shared/old lab", "results"), "from the server");

    const sched = mountAt(lines, "/sched");
    const mountWith = (options) => {
      const line = renderFstab([
        {
          server: hostOf(sched),
          exportPath: exportOf(sched),
          mountPath: "/mnt",
          options: overrideOptions(NFS_PROTOCOL_OPTIONS, options),
        },
      ]);
      return `printf %s '${line}' >/tmp/fstab; mount --fstab /tmp/fstab --target /mnt; umount /mnt`;
    };
    steps = await runNfsClient(machine, {
      hosts: [...new Set(lines.map(hostOf))],
      files: { "/etc/fstab": fstab },
      steps: {
        // At boot, systemd creates the mount points.
        mountAll: "mount --all --mkdir",
        read: "cat '/shared/old lab/results'",
        writeReadOnly: "touch '/shared/old lab/new'",
        write: `setpriv --reuid 2001 --regid 3001 --clear-groups sh -c 'umask 027; seq 500000 >/home/numbers'
          echo text >/legacy/note
          stat --format=%u:%g /home/numbers`,
        readAsOther: "setpriv --reuid 2002 --regid 3002 --clear-groups cat /home/numbers",
        // The second mount shares no inode with the first, so only the server can see a conflict.
        lock: `mount --mkdir -t nfs -o vers=4.1,nosharecache ${sched.source} /second
          try() { flock --nonblock --conflict-exit-code 75 "$@" /second/lock true && echo free || echo $?; }
          exec 9>/sched/lock
          flock 9
          try; try --fcntl
          exec 9>&-
          try; try --fcntl
          umount /second`,
        usable: mountWith(USABLE_OPTIONS),
        ...Object.fromEntries(UNUSABLE_OPTIONS.map(([, option]) => [option, mountWith([option])])),
      },
    });
  });
  after(() => machine?.stop());

  it("mounts each Azure Files share over NFS 4.1 with our options", () => {
    assertFilesShares(steps.mountAll, fstab);
  });

  it("mounts the others when an export is missing", () => {
    assert.match(steps.mountAll.output, /\/absent.*No such file or directory/);
    assert.deepEqual(targets(steps.mountAll), ["/home", "/legacy", "/sched", "/shared", "/shared/old lab"]);
  });

  it("mounts a path with a space inside another share", () => {
    assert.equal(steps.read.output, "from the server");
    assert.deepEqual(readdirSync(onServer("/shared", "old lab")), []);
  });

  it("mounts an export with a space, in the version that an existing server offers", () => {
    assert.ok(mountAt(steps.mountAll.mounts, "/legacy").options.includes("vers=4.1"));
    assert.equal(readFileSync(onServer("/legacy", "note"), "utf8"), "text\n");
  });

  it("refuses a write to a read-only share, which the server would allow", () => {
    assert.match(steps.writeReadOnly.output, /Read-only file system/);
    assert.ok(!existsSync(onServer("/shared/old lab", "new")));
  });

  it("stores a file on the server with its owner and mode", () => {
    assert.equal(steps.write.output, "2001:3001\n");
    const file = onServer("/home", "numbers");
    const { uid, gid, mode } = statSync(file);
    assert.deepEqual([uid, gid, mode & 0o777], [2001, 3001, 0o640]);
    const written = Array.from({ length: 500_000 }, (_, index) => `${index + 1}\n`).join("");
    assert.ok(readFileSync(file, "utf8") === written, "The server has other content.");
    assert.match(steps.readAsOther.output, /Permission denied/);
  });

  it("holds a lock on the server until it is released", () => {
    assert.equal(steps.lock.output, "75\n75\nfree\nfree\n");
  });

  it("mounts with options that a user may add", () => {
    const errors = USABLE_OPTIONS.flatMap((option) => optionErrors(option, ShareKind.Files));
    assert.deepEqual(errors, []);
    assertSucceeded(steps.usable);
  });

  for (const [kind, option] of UNUSABLE_OPTIONS) {
    it(`cannot mount with ${option}, which we refuse for ${kind}`, () => {
      assert.match(steps[option].output, /^mount\.nfs: (an incorrect mount option|Protocol not supported)/m);
      assert.equal(optionErrors(option, kind).length, 1);
    });
  }
});

describe("the mount script, on Linux's NFS client", () => {
  const ODD = "/srv/a/it's 1 $(touch injected) `id` \\040 \t%s";
  const share = (mountPath, exportPath, more = {}) => ({
    server: NAS,
    exportPath,
    mountPath,
    options: NFS_PROTOCOL_OPTIONS,
    ...more,
  });
  const inner = share(ODD, "/inner");
  const kept = share("/srv/kept", "/kept");
  const first = [inner, share("/srv/a", "/outer"), kept];
  const changed = [inner, share("/srv/a", "/outer", { readOnly: true }), kept];
  // The export of the outer share is a directory that a later step creates.
  const late = [share("/srv/b", "/kept/late"), share("/srv/b/inner", "/inner"), share("/srv/b2", "/outer"), kept];
  let machine, fstab, steps;

  before(async () => {
    const { outputs } = await recordPlatform(LARGE);
    fstab = outputs.fstab;
    const lines = parseMounts(fstab);
    machine = await startMachine();
    await startNfsServer(machine, [...lines.map(exportOf), "/outer", "/inner", "/kept"]);
    steps = await runNfsClient(machine, {
      hosts: [NAS, hostOf(lines[0])],
      files: {
        "/etc/fstab": "",
        // The guest has no systemd to reload.
        "/usr/local/bin/systemctl": '#!/bin/sh\n[ "$*" = daemon-reload ]\n',
        "/home/admin/.ssh/authorized_keys": "first key",
        "/scripts/platform": outputs.mountScript,
        "/scripts/first": renderMountScript(first),
        "/scripts/changed": renderMountScript(changed),
        "/scripts/late": renderMountScript(late),
        "/scripts/none": renderMountScript([]),
      },
      steps: {
        platform: "echo admin:x:1000:1000::/home/admin:/bin/sh >>/etc/passwd; /scripts/platform",
        keys: "test ! -e /home/admin; setpriv --reuid 1000 cat ~admin/.ssh/authorized_keys",
        first: "/scripts/first; test ! -e injected",
        // A share that is in use cannot be unmounted, so this fails if the script touches it.
        changed: "cd /srv/kept; /scripts/changed",
        outerMissing: "/scripts/late",
        outerPresent: "mkdir /srv/kept/late; /scripts/late",
        busy: "cd /srv/kept; /scripts/none",
        none: "/scripts/none",
      },
    });
  });
  after(() => machine?.stop());

  it("mounts a platform's shares", () => {
    assertSucceeded(steps.platform);
    assert.deepEqual(targets(steps.platform), FILES_PATHS);
    assertFilesShares(steps.platform, fstab);
  });

  it("keeps the admin's keys where sshd looks when /home is mounted", () => {
    assert.equal(steps.keys.output, "first key");
  });

  it("unmounts what is gone, and mounts outer shares first, without the shell expanding their paths", () => {
    assertSucceeded(steps.first);
    assert.deepEqual(targets(steps.first), ["/srv/a", ODD, "/srv/kept"]);
  });

  it("remounts a changed share and those inside it, and leaves the others alone", () => {
    assertSucceeded(steps.changed);
    assert.deepEqual(
      steps.changed.mounts.map(({ target, options }) => [target, options[0]]),
      [
        ["/srv/kept", "rw"],
        ["/srv/a", "ro"],
        [ODD, "rw"],
      ],
    );
  });

  it("names a mount that did not happen, and holds back only the shares inside it", () => {
    assert.deepEqual([steps.outerMissing.status, targets(steps.outerMissing)], [1, ["/srv/kept", "/srv/b2"]]);
    assert.match(steps.outerMissing.output, /Not mounted: \/srv\/b \/srv\/b\/inner\n/);
  });

  it("mounts each once when the missing export appears", () => {
    assertSucceeded(steps.outerPresent);
    assert.deepEqual(targets(steps.outerPresent), ["/srv/kept", "/srv/b2", "/srv/b", "/srv/b/inner"]);
  });

  it("keeps the line of a mount that is in use, so that the next run still removes it", () => {
    assert.equal(steps.busy.status, 1);
    assert.match(steps.busy.output, /\/srv\/kept has changed, but is in use/);
    assertSucceeded(steps.none);
    assert.deepEqual(targets(steps.none), []);
  });
});
