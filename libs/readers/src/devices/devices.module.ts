import { Module } from '@nestjs/common';
import { ReadersModule } from '../readers.module';
import { DeviceKeys } from './device-keys';
import { DevicesController } from './devices.controller';

@Module({
  imports: [ReadersModule],
  controllers: [DevicesController],
  providers: [DeviceKeys],
  exports: [DeviceKeys],
})
export class DevicesModule {}
