packages:
  - packages/*
  - schemas
  - services/*
  - examples/*
  - infra
  - infra/console

# `pnpm demo` and `pnpm test` install first, so a fresh clone needs one command.
verifyDepsBeforeRun: install
# The scripts that pnpm would write in their place need sed, dirname and uname.
preferSymlinkedExecutables: true
ignoredBuiltDependencies:
  - '@prisma/engines'
  - '@scarf/scarf'
  - cpu-features
  - esbuild
  - prisma
  - protobufjs
  - ssh2
