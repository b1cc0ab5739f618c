import type { FastifyDynamicSwaggerOptions } from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { problemSchema } from './error-replies.ts';

const problemResponse = {
  description: 'What went wrong',
  content: { 'application/problem+json': { schema: problemSchema } },
};

export function openApiOptions(title: string, hasToken: boolean): FastifyDynamicSwaggerOptions {
  return {
    openapi: {
      openapi: '3.1.0',
      info: { title, version: '1' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: hasToken ? [{ token: [] }] : [],
    },
    transform(route) {
      const declared = route.schema?.response as object | undefined;
      if (!declared) return jsonSchemaTransform(route);
      const response = { ...declared, default: problemResponse };
      return jsonSchemaTransform({ ...route, schema: { ...route.schema, response } });
    },
  };
}
