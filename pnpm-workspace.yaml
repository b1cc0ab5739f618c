packages:
  - packages/*
  - schemas
  - services/*
  - examples/*
  - infra
  - infra/console

# `pnpm demo` and `pnpm test` install first, so a fresh clone needs one command.
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - '@scarf/scarf'
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2
