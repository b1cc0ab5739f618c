// Loaded into each launched process, so that it stops even when its launcher is killed outright.
process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();
