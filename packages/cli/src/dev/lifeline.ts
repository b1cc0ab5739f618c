// Loaded into each process that `quadrille dev` starts, so that it stops even when that is killed outright.
process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();
