import { type OpdsLogin, opdsLoginSchema, type Pairing, pairingSchema } from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Controller, Delete, HttpCode, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { DeviceKeys } from './device-keys';

@ApiTags('Devices')
@Access('reader')
@Controller('api/me')
export class DevicesController {
  constructor(private readonly keys: DeviceKeys) {}

  @Post('opds-password')
  @ApiOperation({ summary: 'Make a new OPDS password, which ends the old one' })
  @ApiCreatedResponse({ standardSchema: opdsLoginSchema })
  newOpdsLogin(@CurrentCaller() caller: Caller): OpdsLogin {
    return this.keys.newOpdsLogin(caller.readerId);
  }

  @Delete('opds-password')
  @HttpCode(204)
  @ApiOperation({ summary: 'Revoke the OPDS password' })
  @ApiNoContentResponse({ description: 'Revoked' })
  revokeOpdsPassword(@CurrentCaller() caller: Caller): void {
    this.keys.revokeOpdsPassword(caller.readerId);
  }

  @Post('pairings')
  @ApiOperation({ summary: "Make a code that pairs an e-reader's browser" })
  @ApiCreatedResponse({ standardSchema: pairingSchema })
  newPairing(@CurrentCaller() caller: Caller): Pairing {
    return this.keys.newPairing(caller.readerId);
  }

  @Delete('pairings')
  @HttpCode(204)
  @ApiOperation({ summary: 'Unpair every e-reader' })
  @ApiNoContentResponse({ description: 'Unpaired' })
  unpairAll(@CurrentCaller() caller: Caller): void {
    this.keys.unpairAll(caller.readerId);
  }
}
