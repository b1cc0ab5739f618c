import type { ServerResponse } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import { Unavailable } from '@quadrille/core';

@Catch(Unavailable)
export class OutageFilter implements ExceptionFilter {
  catch(_error: Unavailable, host: ArgumentsHost): void {
    host.switchToHttp().getResponse<ServerResponse>().writeHead(503, { 'retry-after': '1' }).end();
  }
}
