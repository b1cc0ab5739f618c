import { pino } from 'pino';
import { expect, test } from 'vitest';
import { chosenTransport } from '../../src/host/chosen-transport.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';

test.each([
  [
    '@quadrille/platfromatic',
    /KAFKA_TRANSPORT.*cannot be loaded: Cannot find module '@quadrille\/platfromatic'/,
  ],
  ['pino', /KAFKA_TRANSPORT.*exports no transport/],
])('KAFKA_TRANSPORT=%s is refused', async (name, message) => {
  await expect(chosenTransport(name, import.meta.filename)).rejects.toThrow(message);
});

test("a transport's name does not pass for the transport", () => {
  const options = { brokers: ['127.0.0.1:1'], transport: 'platformatic' as never };
  expect(() => kafkaTransport(options, pino({ enabled: false }))).toThrow('the value that');
});
