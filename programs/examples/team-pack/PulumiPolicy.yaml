runtime: nodejs
description: A team's own rule, to run beside the packs of azure-slurm
