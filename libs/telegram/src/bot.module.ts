import { DeliveryModule } from '@anaquel/delivery';
import { Settings } from '@anaquel/platform';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { TelegrafModule } from 'nestjs-telegraf';
import { BotApi } from './handling/bot-api';
import { BotContext } from './handling/bot-context';
import { Failures } from './handling/failures';
import { Gate } from './handling/gate';
import { Notifier } from './handling/notifier';
import { CommandList } from './menus/command-list';
import { MenuRegister } from './menus/menu-register';
import { Menus } from './menus/menus';
import { Welcome } from './menus/welcome';

const providers = [BotApi, Gate, Failures, Notifier, CommandList, Menus, Welcome];

/** What a module imports in order to handle updates or write to chats. */
@Module({
  imports: [
    DiscoveryModule,
    ReadersModule,
    DeliveryModule,
    TelegrafModule.forRootAsync({
      inject: [Settings],
      useFactory: (settings: Settings) => ({
        token: settings.TELEGRAM_BOT_TOKEN ?? '',
        launchOptions: false,
        options: { contextType: BotContext, telegram: { apiRoot: `${settings.TELEGRAM_API_ROOT}/` } },
      }),
    }),
  ],
  providers: [...providers, MenuRegister],
  exports: providers,
})
export class BotModule {}
