import {
  type Delivery,
  type DeliveryRequest,
  deliveryRequestSchema,
  deliverySchema,
  type FormatChoice,
  formatChoiceSchema,
  type SeriesDelivery,
  seriesDeliverySchema,
  type SeriesPreview,
  seriesPreviewSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Deliveries } from './deliveries';
import { refusalProblem, type Refused } from './texts/refusals';

async function unlessRefused<Result extends object>(
  result: Result | Refused,
  caller: Caller,
): Promise<Result> {
  if ('refused' in result) throw await refusalProblem(result, caller.locale);
  return result;
}

@ApiTags('Deliveries')
@Access('reader')
@Controller('api')
export class DeliveriesController {
  constructor(private readonly deliveries: Deliveries) {}

  @Post('deliveries')
  @HttpCode(202)
  @ApiOperation({ summary: "Send a book to the signed-in reader's chat" })
  @ApiAcceptedResponse({ standardSchema: deliverySchema })
  async request(
    @CurrentCaller() caller: Caller,
    @Body({ schema: deliveryRequestSchema }) wish: DeliveryRequest,
  ): Promise<Delivery> {
    const { id, status } = await unlessRefused(this.deliveries.request(caller, wish), caller);
    return { id, status };
  }

  @Get('deliveries/:id')
  @ApiOperation({ summary: 'How a delivery is going' })
  @ApiOkResponse({ standardSchema: deliverySchema })
  async find(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Delivery> {
    const delivery = await this.deliveries.find(caller, id);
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
