import {
  type Delivery,
  type DeliveryRequest,
  deliveryRequestSchema,
  deliverySchema,
  type MailAddress,
  mailAddressSchema,
  type MailSetup,
  mailSetupSchema,
} from '@anaquel/contracts';
import { translator } from '@anaquel/i18n';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Post, Put } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Deliveries } from '../requests/deliveries';
import { unlessRefused } from '../texts/refusals';
import { MailAddresses } from './mail-addresses';

@ApiTags('Devices')
@Access('reader')
@Controller('api')
export class MailController {
  constructor(
    private readonly addresses: MailAddresses,
    private readonly deliveries: Deliveries,
  ) {}

  @Get('me/mail')
  @ApiOperation({ summary: "The caller's e-reader address, and the sender to approve" })
  @ApiOkResponse({ standardSchema: mailSetupSchema })
  setup(@CurrentCaller() caller: Caller): MailSetup {
    return this.addresses.setupOf(caller.readerId);
  }

  @Put('me/mail')
  @ApiOperation({ summary: "Save the caller's e-reader address" })
  @ApiOkResponse({ standardSchema: mailSetupSchema })
  async save(
    @CurrentCaller() caller: Caller,
    @Body({ schema: mailAddressSchema }) { address }: MailAddress,
  ): Promise<MailSetup> {
    const { sender, domains } = this.setup(caller);
    if (!sender)
      throw new Problem(409, 'mail-off', 'This library sends no mail. Its owner can set SMTP_URL.');
    if (this.addresses.save(caller.readerId, address)) return this.setup(caller);
    const t = await translator(caller.locale, 'delivery');
    throw new Problem(400, 'not-an-e-reader', t('mail.notAnEReader', { domains: domains.join(', ') }));
  }

  @Delete('me/mail')
  @ApiOperation({ summary: "Remove the caller's e-reader address" })
  @ApiOkResponse({ standardSchema: mailSetupSchema })
  remove(@CurrentCaller() caller: Caller): MailSetup {
    this.addresses.remove(caller.readerId);
    return this.setup(caller);
  }

  @Post('mailings')
  @HttpCode(202)
  @ApiOperation({
    summary: "Mail a book to the caller's e-reader; `sent` means that the mail server took it",
  })
  @ApiAcceptedResponse({ standardSchema: deliverySchema })
  mail(
    @CurrentCaller() caller: Caller,
    @Body({ schema: deliveryRequestSchema }) wish: DeliveryRequest,
  ): Promise<Delivery> {
    return unlessRefused(this.deliveries.request(caller, { ...wish, via: 'email' }), caller);
  }
}
