import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { stackHome } from '../../../testing/src/stack/home.ts';
import {
  guardProcesses,
  isAlive,
  readPidFile,
  sendSignal,
  spawnTagged,
} from '../../../testing/src/stack/local/processes.ts';
import { LIGHT_JVM } from '../../../testing/src/stack/local/recipe.ts';
import { run } from '../../../testing/src/stack/local/run.ts';
import { findTools } from '../../../testing/src/stack/local/tools.ts';
import { KAFKA_CLUSTER_ID, KAFKA_SETTINGS, LOOPBACK } from '../../../testing/src/stack/servers.ts';
import { eventually, range } from '../transport-conformance.ts';

const SETTINGS = {
  ...KAFKA_SETTINGS,
  'log.dirs': 'log',
  'offsets.topic.replication.factor': 3,
  'offsets.topic.num.partitions': 1,
  'min.insync.replicas': 2,
  'broker.session.timeout.ms': 3000,
  'broker.heartbeat.interval.ms': 500,
  'replica.fetch.backoff.ms': 200,
};

async function spareAddresses(count: number) {
  const servers = range(count).map(() => net.createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const addresses = servers.map((server) => `${LOOPBACK}:${(server.address() as net.AddressInfo).port}`);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return addresses;
}

async function kafkaJars() {
  const folder = join(stackHome(process.env), 'jars');
  const names = await readdir(folder).catch(() => []);
  const name = names.findLast((candidate) => /^kafka-[\d.]+$/.test(candidate));
  if (!name) throw new Error(`${folder} has no Kafka. Start the stack as local processes once, to fetch it.`);
  return join(folder, name, '*');
}

/** Launches three brokers that are also the controllers. They are killed when the test ends, however it ends. */
export async function threeBrokers() {
  const { java } = (await findTools(process.env)).tools;
  const jvm = [...LIGHT_JVM, '-Xmx384m', '-cp', await kafkaJars()];
  const home = await mkdtemp(join(tmpdir(), 'quadrille-cluster-'));
  const addresses = await spareAddresses(6);
  const voters = range(3).map((id) => `${id}@${addresses[id + 3]}`);

  const nodes = range(3).map((id) => {
    const cwd = join(home, String(id));
    const [pidFile, logFile, tag] = [`${cwd}.pid`, `${cwd}.log`, `${basename(home)}-${id}`];
    const settings = {
      ...SETTINGS,
      'node.id': id,
      'controller.quorum.voters': voters.join(),
      listeners: `PLAINTEXT://${addresses[id]},CONTROLLER://${addresses[id + 3]}`,
      'advertised.listeners': `PLAINTEXT://${addresses[id]}`,
    };
    return {
      id,
      pidFile,
      async format() {
        await mkdir(cwd);
        const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
        await writeFile(join(cwd, 'server.properties'), lines);
        const format = ['format', '-t', KAFKA_CLUSTER_ID, '-c', 'server.properties'];
        await run(java, [...jvm, 'kafka.tools.StorageTool', ...format], { cwd });
      },
      start() {
        const quiet = '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn';
        const args = [`-D${tag}`, quiet, ...jvm, 'kafka.Kafka', 'server.properties'];
        return spawnTagged({ program: java, args }, { cwd, tag, pidFile, logFile });
      },
      /** Leaves its sockets open and silent, as a machine that has lost power does. */
      async freeze() {
        const running = await readPidFile(pidFile);
        if (running && (await isAlive(running))) sendSignal(running.pid, 'SIGSTOP');
      },
      async stop(signal: NodeJS.Signals) {
        const running = await readPidFile(pidFile);
        if (!running || !(await isAlive(running))) return;
        sendSignal(running.pid, signal);
        await eventually(async () => expect(await isAlive(running)).toBe(false), 40_000);
      },
    };
  });

  const release = guardProcesses(nodes.map(({ pidFile }) => [pidFile, 'KILL']));
  onTestFinished(async () => {
    await Promise.all(nodes.map((node) => node.stop('SIGKILL')));
    release();
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  });
  await Promise.all(nodes.map((node) => node.format()));
  await Promise.all(nodes.map((node) => node.start()));
  return { nodes, options: { brokers: addresses.slice(0, 3) } };
}
