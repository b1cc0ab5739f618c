import { z } from 'zod';
import { flag } from './environment.ts';

const protocol = z.enum(['http/protobuf', 'http/json']);
const endpoint = z.url({ protocol: /^https?$/ });

export type TraceProtocol = z.output<typeof protocol>;

/** How to send traces, or undefined for not at all. The SDK reads the other `OTEL_` variables itself. */
export const traceEnvironment: z.ZodType<TraceProtocol | undefined> = z
  .object({
    OTEL_EXPORTER_OTLP_ENDPOINT: z.string().optional(),
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: z.string().optional(),
    OTEL_EXPORTER_OTLP_PROTOCOL: z.string().optional(),
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: z.string().optional(),
    OTEL_SDK_DISABLED: flag.optional(),
    OTEL_TRACES_EXPORTER: z.string().toLowerCase().optional(),
  })
  .transform((set, context) => {
    // A platform may set these for every program on it, so only one that will be used is judged.
    function inForce<Value>(
      setting: 'ENDPOINT' | 'PROTOCOL',
      schema: z.ZodType<Value>,
      message: string,
    ): Value | undefined {
      const names = [`OTEL_EXPORTER_OTLP_TRACES_${setting}`, `OTEL_EXPORTER_OTLP_${setting}`] as const;
      const name = names.find((each) => set[each]);
      if (!name) return undefined;
      const { success, data } = schema.safeParse(set[name]);
      if (!success) context.addIssue({ code: 'custom', path: [name], message });
      return data;
    }

    if (!set.OTEL_EXPORTER_OTLP_ENDPOINT && !set.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return undefined;
    if (set.OTEL_SDK_DISABLED || set.OTEL_TRACES_EXPORTER === 'none') return undefined;
    inForce('ENDPOINT', endpoint, 'must be an http:// or https:// URL');
    return inForce('PROTOCOL', protocol, 'must be http/protobuf or http/json') ?? 'http/protobuf';
  });
