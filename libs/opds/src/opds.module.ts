import { CatalogModule } from '@anaquel/catalog';
import { DeliveryModule } from '@anaquel/delivery';
import { DevicesModule } from '@anaquel/readers';
import { ShelvesModule } from '@anaquel/shelves';
import { Module } from '@nestjs/common';
import { BookLists } from './book-lists';
import { Feeds } from './feeds/feeds';
import { OpdsCredential } from './feeds/opds-credential';
import { OpdsController } from './feeds/opds.controller';
import { DeviceCookie } from './ink/device-cookie';
import { GuessLimit } from './ink/guess-limit';
import { InkController } from './ink/ink.controller';
import { PairingController } from './ink/pairing.controller';

/** The library on reading devices: OPDS feeds and the page for e-ink browsers. */
@Module({
  imports: [CatalogModule, DeliveryModule, DevicesModule, ShelvesModule],
  controllers: [OpdsController, InkController, PairingController],
  providers: [BookLists, Feeds, OpdsCredential, DeviceCookie, GuessLimit],
})
export class OpdsModule {}
