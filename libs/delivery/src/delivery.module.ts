import { Module } from '@nestjs/common';
import { DeliveryEvents } from './delivery-events';
import { FloodPacer } from './scheduling/flood-pacer';

@Module({ providers: [DeliveryEvents, FloodPacer], exports: [DeliveryEvents, FloodPacer] })
export class DeliveryModule {}
