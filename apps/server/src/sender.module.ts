import { Sender } from '@anaquel/delivery';
import { Settings } from '@anaquel/platform';
import { TelegramSender } from '@anaquel/telegram';
import { Global, Module } from '@nestjs/common';

/** Plugs the Bot API into delivery's one port. */
@Global()
@Module({
  providers: [
    { provide: Sender, useFactory: (settings: Settings) => new TelegramSender(settings), inject: [Settings] },
  ],
  exports: [Sender],
})
export class SenderModule {}
