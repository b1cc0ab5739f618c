import kafkajs from 'kafkajs';
import { sparePort } from '../../../../infra/src/shop/ports.ts';
import { BrokerCluster } from '../../../testing/src/internal.ts';

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
const constantOf = (word: string) => word.replace(/(?<=.)[A-Z]/, '_$&').toUpperCase();

/** A token that Kafka's own validator takes. It checks the subject and the expiry, and no signature. */
export function tokenFor(principal: string, expiresAt: number) {
  const parts = [{ alg: 'none' }, { sub: principal, exp: expiresAt / 1000 }];
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
}

/** A broker that allows only what its ACLs do. `address` takes OAUTHBEARER, and `root` may do anything. */
export async function lockedBroker() {
  const address = `127.0.0.1:${await sparePort()}`;
  const cluster = await BrokerCluster.start({
    sparePort,
    size: 1,
    settings: (usual) => ({
      listeners: `${usual.listeners},SASL_PLAINTEXT://${address}`,
      'advertised.listeners': `${usual['advertised.listeners']},SASL_PLAINTEXT://${address}`,
      'listener.security.protocol.map':
        'PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT',
      'sasl.enabled.mechanisms': 'OAUTHBEARER',
      'listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config':
        'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;',
      // With this set, a connection is closed at its first request after its token has expired.
      'connections.max.reauth.ms': 3_600_000,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': 'User:ANONYMOUS',
    }),
  });

  /** Each row is a principal, an operation, a kind of resource and its name, in Kafka's words. */
  async function allow(rows: string[][]) {
    const logLevel = kafkajs.logLevel.NOTHING;
    const admin = new kafkajs.Kafka({
      brokers: [...cluster.kafka.brokers],
      logLevel,
      connectionTimeout: 10_000,
    }).admin();
    await admin.connect();
    const acl = rows.map(([principal, operation, resource, resourceName]) => ({
      principal: `User:${principal}`,
      host: '*',
      operation: AclOperationTypes[constantOf(operation!) as 'READ'],
      permissionType: AclPermissionTypes.ALLOW,
      resourceType: AclResourceTypes[constantOf(resource!) as 'TOPIC'],
      resourceName: resourceName!,
      resourcePatternType: ResourcePatternTypes.LITERAL,
    }));
    await admin.createAcls({ acl }).finally(() => admin.disconnect());
  }

  const denials = async () => [
    ...new Set((await cluster.brokers[0]!.log()).match(/Principal = \S+ is Denied.*/g)),
  ];
  return { address, root: cluster.kafka, allow, denials, close: () => cluster.close() };
}
