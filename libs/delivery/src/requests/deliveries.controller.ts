import {
  type Delivery,
  type DeliveryRequest,
  deliveryRequestSchema,
  deliverySchema,
  type FormatChoice,
  formatChoiceSchema,
  type OwnDelivery,
  ownDeliveryPageSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  type SeriesDelivery,
  seriesDeliverySchema,
  type SeriesPreview,
  seriesPreviewSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { unlessRefused } from '../texts/refusals';
import { Deliveries } from './deliveries';
import { DeliveryStates } from './delivery-states';

@ApiTags('Deliveries')
@Access('reader')
@Controller('api')
export class DeliveriesController {
  constructor(
    private readonly deliveries: Deliveries,
    private readonly states: DeliveryStates,
  ) {}

  @Post('deliveries')
  @HttpCode(202)
  @ApiOperation({ summary: "Send a book to the signed-in reader's chat" })
  @ApiAcceptedResponse({ standardSchema: deliverySchema })
  request(
    @CurrentCaller() caller: Caller,
    @Body({ schema: deliveryRequestSchema }) wish: DeliveryRequest,
  ): Promise<Delivery> {
    return unlessRefused(this.deliveries.request(caller, wish), caller);
  }

  @Get('deliveries')
  @ApiOperation({
    summary: "The caller's books for a chat or an e-reader that wait, or ended in the last day",
  })
  @ApiOkResponse({ standardSchema: ownDeliveryPageSchema })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<OwnDelivery>> {
    return this.states.page(caller, query);
  }

  @Get('deliveries/:id')
  @ApiOperation({ summary: 'How a delivery is going' })
  @ApiOkResponse({ standardSchema: deliverySchema })
  async find(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Delivery> {
    const delivery = await this.states.find(caller, id);
    if (!delivery) throw new Problem(404, 'delivery-not-found', 'There is no such delivery.');
    return delivery;
  }

  @Get('series/:id/delivery')
  @ApiOperation({ summary: 'How many books and bytes a whole series would send' })
  @ApiOkResponse({ standardSchema: seriesPreviewSchema })
  previewSeries(
    @CurrentCaller() caller: Caller,
    @Param('id') seriesId: string,
    @Query({ schema: formatChoiceSchema }) { format }: FormatChoice,
  ): Promise<SeriesPreview> {
    return unlessRefused(this.deliveries.previewSeries(caller, { seriesId, format }), caller);
  }

  @Post('series/:id/delivery')
  @HttpCode(202)
  @ApiOperation({ summary: "Send a whole series to the signed-in reader's chat, in reading order" })
  @ApiAcceptedResponse({ standardSchema: seriesDeliverySchema })
  requestSeries(
    @CurrentCaller() caller: Caller,
    @Param('id') seriesId: string,
    @Body({ schema: formatChoiceSchema.default({}) }) { format }: FormatChoice,
  ): Promise<SeriesDelivery> {
    return unlessRefused(this.deliveries.requestSeries(caller, { seriesId, format }), caller);
  }
}
