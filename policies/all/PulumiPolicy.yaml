runtime:
  name: nodejs
  options:
    typescript: false
description: The storage, security and reliability rules of azure-slurm
