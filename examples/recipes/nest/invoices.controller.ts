import { Body, Controller, Get, HttpCode, Inject, Param, Post, Put, Res, UseFilters } from '@nestjs/common';
import type { RunningParticipant } from '@quadrille/core';
import type { ServerResponse } from 'node:http';
import { invoice } from '../src/billing.ts';
import type { InvoiceIssued } from '../src/events.generated.ts';
import { resultOf } from '../src/result.ts';
import { onPayment, type Payment } from '../src/webhook.ts';
import { OutageFilter } from './outage.filter.ts';
import { SAGAS } from './sagas.module.ts';

const WAIT_MS = 20_000;

/** It leaves out what has nothing to do with sagas: validation, and the check of the webhook's signature. */
@Controller()
@UseFilters(new OutageFilter())
export class InvoicesController {
  constructor(@Inject(SAGAS) private readonly sagas: RunningParticipant) {}

  @Put('invoices/:id')
  @HttpCode(202)
  async issue(@Param('id') id: string, @Body() data: InvoiceIssued): Promise<void> {
    await this.sagas.transaction((tx) => this.sagas.begin(tx, invoice, id, data));
  }

  @Get('invoices/:id')
  async result(
    @Param('id') id: string,
    @Res({ passthrough: true }) response: ServerResponse,
  ): Promise<object> {
    const { status, body } = await resultOf(this.sagas, id, WAIT_MS);
    response.statusCode = status;
    return body;
  }

  @Post('webhooks/payment')
  @HttpCode(204)
  payment(@Body() payment: Payment): Promise<void> {
    return onPayment(this.sagas, payment);
  }
}
