# Runs a command, and waits for every process that it leaves behind. Pulumi kills its plugins without waiting for them,
# so their CPU time would otherwise be counted for nobody.
import ctypes
import os
import subprocess
import sys

PR_SET_CHILD_SUBREAPER = 36

if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
    sys.exit("This process cannot adopt orphans.")
status = subprocess.call(sys.argv[1:])
try:
    while True:
        os.wait()
except ChildProcessError:
    sys.exit(status)
